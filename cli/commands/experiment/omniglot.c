/* glyphfit experiment omniglot */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_omniglot_experiment, CLI_OWN_FOLDER, error);
}

static const cli_option options[] = {CLI_FOLDER_OPTION, CLI_BORROW_OPTION(false), {0}};

const cli_command cli_experiment_omniglot = {
    .name = "experiment omniglot",
    .operands = "RUNS",
    .summary = "measure the error on Omniglot's one-shot runs",
    .description = "RUNS is the folder that Omniglot's all_runs.zip was unpacked into. Each run "
                   "is a plain train on its one picture a class, and an eval on its test pictures. "
                   "Prints a table, and writes omniglot.csv and omniglot.png.",
    .example = "glyphfit experiment omniglot all_runs -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
