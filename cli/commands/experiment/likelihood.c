/* glyphfit experiment likelihood */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_likelihood_experiment, CLI_TRAIN_ONLY, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("10,50", "transforms"),
    CLI_DRAWS_OPTION("20"),
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_likelihood = {
    .name = "experiment likelihood",
    .operands = "DATA",
    .summary = "compare the kernels by the likelihood of unseen transforms",
    .description =
        "Congeals DATA, fits each kernel to a few of a class's transforms, and takes the bandwidth "
        "that gives 50 more the highest likelihood; the online estimator sets its own. The paper's "
        "protocol reports that likelihood, and the separate one that of yet another 50. Figures "
        "are means over the classes, and differences are paired. Prints a table, and writes "
        "likelihood.csv and likelihood.png.",
    .example = "glyphfit experiment likelihood train.npz -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
