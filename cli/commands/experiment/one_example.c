/* glyphfit experiment one-example */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_one_example_experiment, CLI_TRAIN_AND_TEST, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,     CLI_BORROW_OPTION(true), CLI_DRAWS_OPTION("20"),       CLI_PICK_OPTION,
    CLI_TEST_COUNT_OPTION, CLI_TEST_LABELS_OPTION,  CLI_EXPERIMENT_INPUT_OPTIONS, {0},
};

const cli_command cli_experiment_one_example = {
    .name = "experiment one-example",
    .operands = "TRAIN TEST",
    .summary = "compare the kernels at learning from one example",
    .description =
        "Learns from one example a class of TRAIN and the transforms of the --borrow model, and "
        "classifies TEST under both latent models: with the invariant kernel, the Gaussian, the "
        "earlier kernel that has no logarithm, and no transform term. Each kernel's bandwidth is "
        "chosen by leave-one-out on the borrowed transforms, and differences are paired. Prints a "
        "table, and writes one-example.csv and one-example.png.",
    .example = "glyphfit experiment one-example train.npz test.npz --borrow letters.npz -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
