/* What every experiment's command does: load the inputs, measure, and write the results. */
#ifndef GFIT_CLI_COMMANDS_EXPERIMENT_RUN_H
#define GFIT_CLI_COMMANDS_EXPERIMENT_RUN_H

#include "cli/command.h"
#include "cli/commands/experiment/settings.h"

/* What the operands are. */
typedef enum {
    CLI_OWN_FOLDER, /* which the experiment reads for itself */
    CLI_TRAIN_ONLY,
    CLI_TRAIN_AND_TEST,
} cli_experiment_operands;

gfit_status cli_experiment_run(const cli_call *call, const gfit_experiment_design *design,
                               cli_experiment_operands operands, gfit_error *error);

#endif
