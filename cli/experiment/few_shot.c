/* glyphfit experiment few-shot: accuracy against the number of examples a class. */
#include "cli/experiment/experiment.h"

static gfit_status measure_draw(cli_experiment *experiment, const cli_draw *draw, void *shared,
                                gfit_error *error) {
    (void)shared;
    const cli_sizes *sizes = &experiment->settings->per_class;
    for (size_t i = 0; i < sizes->count; i++) {
        const gfit_train_options options = {
            .size = sizeof options,
            .per_class = sizes->at[i],
            .pick = experiment->settings->pick,
            .borrow = experiment->lender,
            .unlabelled = experiment->unlabelled,
        };
        cli_outcome outcome;
        GFIT_TRY(cli_train_and_test(experiment->train, &options, draw, &outcome, error));
        GFIT_TRY(cli_report_add(&experiment->report, (cli_condition){.count = sizes->at[i]},
                                (double[]){outcome.accuracy, outcome.calibration_error}, error));
    }
    return GFIT_OK;
}

static gfit_status measure(cli_experiment *experiment, gfit_error *error) {
    return cli_experiment_repeat(experiment, measure_draw, NULL, error);
}

static const cli_experiment_design design = {
    .layout = {.name = "few-shot",
               .title = "Learning from few examples",
               .keys = {[CLI_KEY_X] = "per_class"},
               .figures = {{"accuracy", true}, {"calibration_error", true}},
               .x_label = "examples a class",
               .y_label = "Accuracy, in percent",
               .x_is_count = true},
    .data_operands = 2,
    .measure = measure,
};

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &design, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("1,2,5,10", "examples"),
    CLI_DRAWS_OPTION("10"),
    CLI_PICK_OPTION,
    CLI_BORROW_OPTION(false),
    CLI_EXPERIMENT_OPTION(unlabelled, .name = "unlabelled", .type = CLI_PATH, .value = "DATA",
                          .help = "more images to learn from, whose labels are never read"),
    CLI_TEST_COUNT_OPTION,
    CLI_TEST_LABELS_OPTION,
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_few_shot = {
    .name = "experiment few-shot",
    .operands = "TRAIN TEST",
    .summary = "measure accuracy against the number of examples a class",
    .description = "Trains on a few examples a class from TRAIN and evaluates on TEST, over many "
                   "draws. Draw d gives what train with the seed raised by d, and then eval, would "
                   "give. Prints a table, and writes few-shot.csv and few-shot.png.",
    .example = "glyphfit experiment few-shot train.npz test.npz -o results --per-class 1,5",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
