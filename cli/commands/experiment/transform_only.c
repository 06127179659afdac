/* glyphfit experiment transform-only */
#include "cli/commands/experiment/run.h"

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &gfit_transform_only_experiment, CLI_TRAIN_AND_TEST, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("10,20,50,100,200,500,1000", "transforms"),
    CLI_DRAWS_OPTION("5"),
    CLI_TEST_LABELS_OPTION,
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_transform_only = {
    .name = "experiment transform-only",
    .operands = "TRAIN TEST",
    .summary = "compare the kernels at classifying by the transform alone",
    .description =
        "Congeals TRAIN, aligns TEST to each class, and classifies by the density of the "
        "transform, for each kernel on both measures. The paper's protocol takes the first 100 "
        "test images a class and the bandwidth that does best on them; the honest one takes all of "
        "TEST and chooses bandwidths from the training transforms. The online estimator always "
        "sets its own. Prints a table, and writes transform-only.csv and transform-only.png.",
    .example = "glyphfit experiment transform-only train.npz test.npz -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
