/* glyphfit experiment corruption */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_corruption_experiment, CLI_TRAIN_AND_TEST, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("1000", "examples"),
    CLI_DRAWS_OPTION("1"),
    CLI_TEST_COUNT_OPTION,
    CLI_TEST_LABELS_OPTION,
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_corruption = {
    .name = "experiment corruption",
    .operands = "TRAIN TEST",
    .summary = "measure accuracy under lines, noise and other stray ink",
    .description = "Trains on clean images from TRAIN, and tests on those of TEST, spoilt in eight "
                   "ways. Nearest-neighbour on the pixels does the same. All images must be of one "
                   "size. Prints a table, and writes corruption.csv and corruption.png.",
    .example = "glyphfit experiment corruption train.npz test.npz -o results --per-class 10,1000",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
