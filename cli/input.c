#include "cli/input.h"

#include "cli/output.h"
#include "data/glyphs.h"
#include "data/source.h"

#include <string.h>

gfit_status cli_parse_grid(const char *text, void *member, gfit_error *error) {
    char width_text[16] = "";
    const size_t split = strcspn(text, "xX");
    if (split < sizeof width_text) memcpy(width_text, text, split);
    uint64_t width, height;
    if (!text[split] || !cli_parse_whole(width_text, &width) ||
        !cli_parse_whole(text + split + 1, &height) || width == 0 || height == 0 ||
        width > UINT32_MAX || height > UINT32_MAX)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "expected a cell's width and height in pixels, such as 20x20");
    gfit_source_options *options = member;
    options->cell_width = (size_t)width;
    options->cell_height = (size_t)height;
    return GFIT_OK;
}

const cli_option cli_input_options[] = {
    {.name = "labels",
     .type = CLI_PATH,
     .offset = offsetof(gfit_source_options, labels),
     .value = "FILE",
     .help = "take the labels from FILE: text with one a line, IDX or .npy"},
    {.name = "label",
     .type = CLI_TEXT,
     .offset = offsetof(gfit_source_options, label),
     .value = "TEXT",
     .help = "give every image this label"},
    {.name = "ignore-labels",
     .type = CLI_FLAG,
     .offset = offsetof(gfit_source_options, ignore_labels),
     .help = "read the images without their labels"},
    {.name = "label-column",
     .type = CLI_TEXT,
     .offset = offsetof(gfit_source_options, label_column),
     .value = "NAME",
     .help = "which column of a pixel CSV holds the labels: its heading, first or last"},
    {.name = "array",
     .type = CLI_TEXT,
     .offset = offsetof(gfit_source_options, array),
     .value = "NAME",
     .help = "which array of a .npz holds the images, if several could"},
    {.name = "grid",
     .type = CLI_CUSTOM,
     .parse = cli_parse_grid,
     .value = "WxH",
     .help = "a picture is a sheet of cells, each W by H pixels, read row by row"},
    {.name = "ink",
     .type = CLI_CHOICE,
     .offset = offsetof(gfit_source_options, ink),
     .value = "auto|dark|light",
     .preset = "auto",
     .help = "whether the ink is darker or lighter than the paper"},
    {.name = "transpose",
     .type = CLI_CHOICE,
     .offset = offsetof(gfit_source_options, transpose),
     .value = "auto|yes|no",
     .preset = "auto",
     .help = "swap each image's rows and columns; auto does so for files named emnist-*"},
    {0},
};

void cli_data_without_labels(cli_data *data) {
    data->options.labels = data->options.label = NULL;
    data->options.ignore_labels = true;
}

static gfit_status check_spared(const gfit_source *source, const char *const *outputs,
                                gfit_error *error) {
    for (; outputs && *outputs; outputs++) {
        GFIT_TRY(cli_check_distinct(*outputs, source->path, error));
        GFIT_TRY(cli_check_distinct(*outputs, source->labels_name, error));
        for (size_t i = 0; i < source->pictures.count; i++)
            GFIT_TRY(cli_check_distinct(*outputs, source->pictures.paths[i], error));
    }
    return GFIT_OK;
}

gfit_status cli_data_open(const cli_data *data, size_t which, const gfit_context *context,
                          gfit_source **out, gfit_error *error) {
    gfit_source_options options = data->options;
    options.size = sizeof options;
    *out = NULL;
    if (options.labels && data->count > 1)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "--labels fits one DATA, and %zu are given",
                         data->count);
    gfit_source *source;
    GFIT_TRY(gfit_source_open(data->paths[which], &options, context, &source, error));
    const gfit_status status = check_spared(source, data->outputs, error);
    if (status == GFIT_OK)
        *out = source;
    else
        gfit_source_close(source);
    return status;
}

static gfit_status append_all(const cli_data *data, size_t which, const gfit_context *context,
                              gfit_glyphs *glyphs, gfit_error *error) {
    const size_t first = gfit_glyphs_count(glyphs);
    gfit_source *source;
    GFIT_TRY(cli_data_open(data, which, context, &source, error));
    const gfit_status status = gfit_source_read(source, SIZE_MAX, context, glyphs, error);
    gfit_source_close(source);
    GFIT_TRY(status);
    if (gfit_glyphs_count(glyphs) == first)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no images", data->paths[which]);
    for (size_t i = first; i < gfit_glyphs_count(glyphs); i++)
        GFIT_TRY(cli_check_readable(gfit_glyphs_at(glyphs, i), error));
    return GFIT_OK;
}

gfit_status cli_data_load(const cli_data *data, const gfit_context *context, gfit_glyphs **out,
                          gfit_error *error) {
    gfit_glyphs *glyphs = gfit_glyphs_new();
    gfit_status status = glyphs ? GFIT_OK : gfit_fail_memory(error);
    if (glyphs && data->keep_ink) gfit_glyphs_keep_ink(glyphs);
    for (size_t i = 0; status == GFIT_OK && i < data->count; i++)
        status = append_all(data, i, context, glyphs, error);
    if (status == GFIT_OK && cli_count_blank(glyphs) == gfit_glyphs_count(glyphs))
        status = gfit_fail(error, GFIT_BAD_INPUT, "%s: every image is blank", data->paths[0]);
    if (status != GFIT_OK) gfit_glyphs_free(glyphs);
    *out = status == GFIT_OK ? glyphs : NULL;
    return status;
}

size_t cli_count_blank(const gfit_glyphs *glyphs) {
    size_t blank = 0;
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++)
        blank += gfit_glyphs_at(glyphs, i)->state == GFIT_GLYPH_BLANK;
    return blank;
}

gfit_status cli_check_readable(const gfit_glyph *glyph, gfit_error *error) {
    return glyph->problem ? gfit_fail(error, GFIT_BAD_INPUT, "%s", glyph->problem) : GFIT_OK;
}

gfit_status cli_check_labelled(const gfit_glyph *glyph, gfit_error *error) {
    if (glyph->label || glyph->state != GFIT_GLYPH_INKED) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: image %zu has no label; give --labels FILE or --label TEXT, or a folder "
                     "with one subfolder a class",
                     glyph->input, glyph->index);
}
