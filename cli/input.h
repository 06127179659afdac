/* The DATA operands: the flags that say how to read them, and reading them whole. */
#ifndef GFIT_CLI_INPUT_H
#define GFIT_CLI_INPUT_H

#include "cli/options/option.h"

#include <glyphfit/classify.h>

#define CLI_DATA_HELP                                                                              \
    "DATA is a picture (PNG, JPEG, TIFF, HEIC, BMP, GIF, WebP, PNM or PDF), a folder of them "     \
    "with one subfolder a class, a CSV of their names and labels, a sheet of cells (with "         \
    "--grid), or an IDX, .npy, .npz or pixel "                                                     \
    "CSV file. A DATA of - is standard input."

/* Fills a gfit_source_options, all but its `size`, which the functions below supply. */
extern const cli_option cli_input_options[];

/* Reads "WxH" into the cell size of `member`, which is a whole gfit_source_options. */
gfit_status cli_parse_grid(const char *text, void *member, gfit_error *error);
bool cli_has_grid(const gfit_source_options *options);

/* The entry for a command's table. */
#define CLI_INPUT_OPTIONS(settings_type, member)                                                   \
    {                                                                                              \
        .name = "Input options", .type = CLI_GROUP, .offset = offsetof(settings_type, member),     \
        .group = cli_input_options                                                                 \
    }

typedef struct {
    const char *const *paths;
    size_t count;
    gfit_source_options options;
    /* What the command will write: null, or a list that ends with null. Opening is refused if one
     * of them is a file that would be read, a picture in a folder and a labels file included. */
    const char *const *outputs;
    gfit_keep keep;
    /* For a model's examples; otherwise null. Unless it has `per_class`, by which a large set is
     * thinned as it is read, more images than a model holds are refused, from their headers if they
     * have any. */
    const gfit_train_options *training;
    size_t examples; /* that the model has already */
} cli_data;

/* Overrides whatever the flags say about labels. */
void cli_data_without_labels(cli_data *data);

/* Reads every image. Refuses by name a picture that cannot be read, and data with no ink at all.
 * Free *out with gfit_glyphs_free; it is null after a failure. */
gfit_status cli_data_load(const cli_data *data, const gfit_context *context, gfit_glyphs **out,
                          gfit_error *error);

gfit_status cli_data_open(const cli_data *data, size_t which, const gfit_context *context,
                          gfit_source **out, gfit_error *error);

size_t cli_count_blank(const gfit_glyphs *glyphs);

/* Fails with the glyph's problem, if it has one. */
gfit_status cli_check_readable(const gfit_glyph *glyph, gfit_error *error);
/* Fails, saying how to give one, if the glyph has ink and no label. */
gfit_status cli_check_labelled(const gfit_glyph *glyph, gfit_error *error);

#endif
