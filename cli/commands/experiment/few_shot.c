/* glyphfit experiment few-shot */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_few_shot_experiment, CLI_TRAIN_AND_TEST, error);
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
