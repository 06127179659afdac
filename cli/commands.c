#include "cli/command.h"

const cli_command *const cli_commands[] = {
    &cli_train,
    &cli_add,
    &cli_classify,
    &cli_eval,
    &cli_explain,
    &cli_info,
    &cli_congeal,
    &cli_density_fit,
    &cli_density_update,
    &cli_density_score,
    &cli_density_sample,
    &cli_experiment_transform_only,
    &cli_experiment_one_example,
    &cli_experiment_likelihood,
    &cli_experiment_few_shot,
    &cli_experiment_omniglot,
    NULL,
};
