/* The DATA operands: the flags that say how to read them, and reading them whole or in batches. */
#ifndef GFIT_CLI_INPUT_H
#define GFIT_CLI_INPUT_H

#include "cli/option.h"

#include <glyphfit/data.h>

/* Fills a gfit_source_options, all but its `size`, which the functions below supply. */
extern const cli_option cli_input_options[];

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
} cli_data;

/* Reads every image, and refuses by name a picture that cannot be read. Free *out with
 * gfit_glyphs_free; it is null after a failure. */
gfit_status cli_data_load(const cli_data *data, const gfit_context *context, gfit_glyphs **out,
                          gfit_error *error);

/* Hands the images to `consume` in order, a batch at a time, and shows progress as `stage`. A
 * picture that cannot be read is reported, keeps its place, and is counted in *unreadable. */
typedef gfit_status cli_batch_consumer(void *user, const gfit_glyphs *batch, gfit_error *error);
gfit_status cli_data_stream(const cli_data *data, const char *stage, const gfit_context *context,
                            cli_batch_consumer *consume, void *user, size_t *unreadable,
                            gfit_error *error);

#endif
