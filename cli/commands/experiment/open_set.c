/* glyphfit experiment open-set */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_open_set_experiment, CLI_TRAIN_AND_TEST, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("1,10,100,1000", "examples"),
    CLI_DRAWS_OPTION("5"),
    CLI_EXPERIMENT_OPTION(unknown, .name = "unknown", .type = CLI_REAL, .value = "RATE", .most = 1,
                          .preset = "0.05", .help = "turn away glyphs less familiar than this"),
    CLI_TEST_COUNT_OPTION,
    CLI_TEST_LABELS_OPTION,
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_open_set = {
    .name = "experiment open-set",
    .operands = "TRAIN TEST",
    .summary = "measure how well familiarity tells known glyphs from others",
    .description = "Trains on TRAIN, and sets the glyphs of TEST against three kinds of stranger: "
                   "classes that were withheld, two glyphs side by side, and noise. "
                   "Nearest-neighbour on the pixels does the same. All images must be of one size. "
                   "Prints a table, and writes open-set.csv and open-set.png.",
    .example = "glyphfit experiment open-set train.npz test.npz -o results --per-class 1,100",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
