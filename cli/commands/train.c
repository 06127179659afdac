/* glyphfit train */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/model_output.h"
#include "cli/output.h"
#include "cli/transcripts.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *output, *borrow, *unlabelled;
    gfit_train_options train;
    gfit_source_options input, unlabelled_input;
    cli_lines lines;
} train_settings;

/* The cell width that stands for --unlabelled-grid none. */
#define NO_GRID SIZE_MAX

typedef struct {
    gfit_model *lender, *model;
    gfit_glyphs *glyphs, *unlabelled;
} training;

static gfit_status parse_unlabelled_grid(const char *text, void *member, gfit_error *error) {
    if (strcmp(text, "none") != 0) return cli_parse_grid(text, member, error);
    gfit_source_options *options = member;
    options->cell_width = NO_GRID;
    options->find_cells = false;
    return GFIT_OK;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The unlabelled data is read like DATA, but for its own flags. */
static gfit_status describe_unlabelled(const cli_call *call, cli_data *data, gfit_error *error) {
    const train_settings *settings = call->settings;
    const gfit_source_options *own = &settings->unlabelled_input;
    if (data->count && cli_has_grid(&data->options) && !cli_has_grid(own) &&
        is_folder(call->operands[0]) != is_folder(settings->unlabelled))
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "--grid would cut up both a file and a folder's pictures; give the "
                         "unlabelled data --unlabelled-grid WxH or none, and keep --grid for DATA");
    data->paths = &settings->unlabelled;
    data->count = 1;
    cli_data_without_labels(data);
    if (own->array) data->options.array = own->array;
    if (cli_has_grid(own)) {
        data->options.find_cells = own->find_cells;
        data->options.cell_width = own->cell_width == NO_GRID ? 0 : own->cell_width;
        data->options.cell_height = own->cell_width == NO_GRID ? 0 : own->cell_height;
    }
    return GFIT_OK;
}

static gfit_status train(const cli_call *call, training *held, gfit_error *error) {
    const train_settings *settings = call->settings;
    GFIT_TRY(cli_check_distinct(settings->output, settings->borrow, error));
    if (settings->borrow) GFIT_TRY(gfit_model_load(settings->borrow, &held->lender, error));
    const char *const outputs[] = {settings->output, NULL};
    cli_data data = {.paths = call->operands,
                     .count = call->operand_count,
                     .options = settings->input,
                     .outputs = outputs};
    GFIT_TRY(cli_check_lines(&settings->lines, &data, error));
    cli_data others = data;
    if (settings->unlabelled) GFIT_TRY(describe_unlabelled(call, &others, error));
    gfit_train_options options = settings->train;
    options.size = sizeof options;
    data.training = &options;
    const bool teaching = cli_has_lines(&settings->lines);
    if (!teaching) GFIT_TRY(cli_load_examples(&data, call->context, &held->glyphs, error));
    if (settings->unlabelled)
        GFIT_TRY(cli_data_load(&others, call->context, &held->unlabelled, error));
    options.borrow = held->lender;
    options.unlabelled = held->unlabelled;
    if (teaching)
        return cli_teach(&settings->lines, &data, NULL, call->context, &held->model, error);
    const gfit_status status =
        gfit_train(held->glyphs, &options, call->context, &held->model, error);
    return cli_blame_data(status, call->operands[0], error);
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    const train_settings *settings = call->settings;
    training held = {0};
    gfit_status status = train(call, &held, error);
    gfit_glyphs_free(held.glyphs); /* before saving, to lower the peak of memory */
    gfit_glyphs_free(held.unlabelled);
    gfit_model_free(held.lender);
    if (status == GFIT_OK) status = cli_save_model(held.model, settings->output, error);
    gfit_model_free(held.model);
    return status;
}

static const cli_option options[] = {
    CLI_MODEL_OUTPUT_OPTION(train_settings, output),
    {.name = "per-class",
     .type = CLI_COUNT,
     .offset = offsetof(train_settings, train.per_class),
     .value = "K",
     .least = 1,
     .help = "keep at most K examples a class (default: all)"},
    {.name = "pick",
     .type = CLI_CHOICE,
     .offset = offsetof(train_settings, train.pick),
     .value = "random|first|representative",
     .preset = "random",
     .help = "which K to keep; representative ones stand best for the rest"},
    {.name = "rotation",
     .type = CLI_CHOICE,
     .offset = offsetof(train_settings, train.rotation),
     .value = "upright|any",
     .preset = "upright",
     .help = "with any, the model knows glyphs at every angle, and classify tells the angle"},
    {.name = "templates",
     .type = CLI_COUNT,
     .offset = offsetof(train_settings, train.templates),
     .value = "K",
     .least = 1,
     .most = GFIT_MAX_TEMPLATES,
     .help = "keep at most K congealed means a class, and none of the images: a small, fast model "
             "that can be shared, unless a class has under five examples"},
    {.name = "kernel",
     .type = CLI_CHOICE,
     .offset = offsetof(train_settings, train.kernel),
     .value = "invariant|gaussian|online",
     .least = GFIT_KERNEL_INVARIANT,
     .preset = "invariant",
     .help = "the estimator of the transform densities; online keeps them small"},
    {.name = "bandwidth",
     .type = CLI_REAL,
     .offset = offsetof(train_settings, train.bandwidth),
     .value = "H",
     .least = 1e-9, /* 0 would mean the default */
     .help = "the variance of that estimator's kernel (default: chosen from the data)"},
    {.name = "latent",
     .type = CLI_CHOICE,
     .offset = offsetof(train_settings, train.latent),
     .value = "examples|congealed",
     .preset = "examples",
     .help = "a class is a mixture of its examples, which is more accurate, or the mean of its "
             "congealed stack"},
    {.name = "borrow",
     .type = CLI_PATH,
     .offset = offsetof(train_settings, borrow),
     .value = "MODEL",
     .help = "learn how handwriting varies from a model of other classes, such as letters"},
    {.name = "unlabelled",
     .type = CLI_PATH,
     .offset = offsetof(train_settings, unlabelled),
     .value = "DATA",
     .help = "also learn from these images of the same classes, whose labels are never read"},
    {.name = "unlabelled-grid",
     .type = CLI_CUSTOM,
     .offset = offsetof(train_settings, unlabelled_input),
     .parse = parse_unlabelled_grid,
     .value = "WxH|auto",
     .help = "the cells of the unlabelled data, or none (default: as --grid)"},
    {.name = "unlabelled-array",
     .type = CLI_TEXT,
     .offset = offsetof(train_settings, unlabelled_input.array),
     .value = "NAME",
     .help = "the array of an unlabelled .npz (default: as --array)"},
    CLI_TEACHING_OPTIONS(train_settings, lines),
    CLI_INPUT_OPTIONS(train_settings, input),
    {0},
};

const cli_command cli_train = {
    .name = "train",
    .operands = "[DATA...]",
    .summary = "make a model from labelled images",
    .description = "Learns the classes of the labelled images, from one example each to many "
                   "thousands, and writes a model that holds all that it needs.\n" CLI_DATA_HELP,
    .example = "glyphfit train my-digits/ -o model.npz\n"
               "glyphfit train train-images-idx3-ubyte.gz --per-class 1 -o one.npz\n"
               "glyphfit train sheet.jpg --rows a,b,c -o abc.npz",
    .options = options,
    .settings_size = sizeof(train_settings),
    .locks_output = true,
    .run = run,
};
