#include "cli/command.h"

const cli_command *const cli_commands[] = {
    &cli_density_fit, &cli_density_update, &cli_density_score, &cli_density_sample, NULL,
};
