#include "cli/input.h"

#include "base/arithmetic.h"
#include "cli/output.h"

#include <string.h>
#include <sys/stat.h>

gfit_status cli_parse_grid(const char *text, void *member, gfit_error *error) {
    gfit_source_options *options = member;
    options->cell_width = options->cell_height = 0;
    options->find_cells = strcmp(text, "auto") == 0;
    if (options->find_cells) return GFIT_OK;
    char width_text[16] = "";
    const size_t split = strcspn(text, "xX");
    if (split < sizeof width_text) memcpy(width_text, text, split);
    uint64_t width, height;
    if (!text[split] || !cli_parse_whole(width_text, &width) ||
        !cli_parse_whole(text + split + 1, &height) || width == 0 || height == 0 ||
        width > UINT32_MAX || height > UINT32_MAX)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "expected auto, or a cell's width and height in pixels, such as 20x20");
    options->cell_width = (size_t)width;
    options->cell_height = (size_t)height;
    return GFIT_OK;
}

bool cli_has_grid(const gfit_source_options *options) {
    return options->cell_width || options->find_cells;
}

const cli_option cli_input_options[] = {
    {.name = "labels",
     .type = CLI_PATH,
     .offset = offsetof(gfit_source_options, labels),
     .value = "FILE",
     .help = "take the labels from FILE: one a line, a CSV of names and labels, IDX or .npy"},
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
     .help = "which column of a CSV holds the labels: its heading, first or last"},
    {.name = "array",
     .type = CLI_TEXT,
     .offset = offsetof(gfit_source_options, array),
     .value = "NAME",
     .help = "which array of a .npz holds the images, if several could"},
    {.name = "grid",
     .in_library = "cell_width x cell_height",
     .type = CLI_CUSTOM,
     .parse = cli_parse_grid,
     .value = "WxH|auto",
     .help = "a picture is a sheet of cells, read row by row: each W by H pixels, or as ruled"},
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
    for (; outputs && *outputs; outputs++)
        for (size_t i = 0; gfit_source_file(source, i); i++)
            GFIT_TRY(cli_check_distinct(*outputs, gfit_source_file(source, i), error));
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

/* So many glyphs, about 70 MB, are held before any are dropped. */
enum { THINNING_BATCH = 1 << 16 };

typedef struct {
    const cli_data *data;
    const gfit_context *context;
    gfit_glyphs *glyphs;
    size_t images, room; /* read so far; to be held before the next thinning */
} loading;

static gfit_status check_limit(const cli_data *data, size_t which, size_t images,
                               gfit_error *error) {
    if (!data->training || data->training->per_class ||
        data->examples + images <= GFIT_MAX_EXAMPLES)
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: brings the examples to at least %zu, but the limit is %d; %s",
                     data->paths[which], data->examples + images, GFIT_MAX_EXAMPLES,
                     data->examples ? "add fewer" : "train with --per-class");
}

/* Adds up what several files say that they hold. Their faults are left for the reading to find, and
 * a pipe is left alone. */
static gfit_status check_stated_counts(const cli_data *data, gfit_error *error) {
    if (!data->training || data->training->per_class || data->count == 1) return GFIT_OK;
    for (size_t which = 0, images = 0; which < data->count; which++) {
        struct stat info;
        gfit_source *source;
        if (cli_has_grid(&data->options) || strcmp(data->paths[which], "-") == 0 ||
            stat(data->paths[which], &info) != 0 || !S_ISREG(info.st_mode) ||
            cli_data_open(data, which, NULL, &source, NULL) != GFIT_OK)
            continue;
        images += gfit_source_count(source);
        gfit_source_close(source);
        GFIT_TRY(check_limit(data, which, images, error));
    }
    return GFIT_OK;
}

static gfit_status thin(loading *load, gfit_error *error) {
    if (load->data->training)
        GFIT_TRY(gfit_thin_examples(load->glyphs, load->data->training, load->context, error));
    const size_t kept = gfit_glyphs_count(load->glyphs);
    load->room = kept + gfit_max(kept / 4, THINNING_BATCH);
    return GFIT_OK;
}

static gfit_status read_all(loading *load, size_t which, gfit_source *source, gfit_error *error) {
    GFIT_TRY(check_limit(load->data, which, load->images + gfit_source_count(source), error));
    for (;;) {
        const size_t first = gfit_glyphs_count(load->glyphs);
        GFIT_TRY(gfit_source_read(source, load->room - first, load->context, load->glyphs, error));
        const size_t end = gfit_glyphs_count(load->glyphs);
        for (size_t i = first; i < end; i++) {
            GFIT_TRY(cli_check_readable(gfit_glyphs_at(load->glyphs, i), error));
            if (load->data->training)
                GFIT_TRY(cli_check_labelled(gfit_glyphs_at(load->glyphs, i), error));
        }
        load->images += end - first;
        GFIT_TRY(check_limit(load->data, which, load->images, error));
        if (end < load->room) return GFIT_OK;
        GFIT_TRY(thin(load, error));
    }
}

static gfit_status load_all(loading *load, gfit_error *error) {
    const cli_data *data = load->data;
    GFIT_TRY(check_stated_counts(data, error));
    for (size_t which = 0; which < data->count; which++) {
        const size_t before = load->images;
        gfit_source *source;
        GFIT_TRY(cli_data_open(data, which, load->context, &source, error));
        const gfit_status status = read_all(load, which, source, error);
        gfit_source_close(source);
        GFIT_TRY(status);
        if (load->images == before)
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no images", data->paths[which]);
    }
    /* Or else the last images would have the best chance of being picked. */
    return load->images >= THINNING_BATCH ? thin(load, error) : GFIT_OK;
}

gfit_status cli_data_load(const cli_data *data, const gfit_context *context, gfit_glyphs **out,
                          gfit_error *error) {
    gfit_glyphs *glyphs = gfit_glyphs_new();
    if (glyphs) gfit_glyphs_keep(glyphs, data->keep);
    loading load = {.data = data, .context = context, .glyphs = glyphs, .room = THINNING_BATCH};
    gfit_status status = glyphs ? load_all(&load, error) : gfit_fail_memory(error);
    if (status == GFIT_OK && data->keep != GFIT_KEEP_INPUT &&
        cli_count_blank(glyphs) == gfit_glyphs_count(glyphs))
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
