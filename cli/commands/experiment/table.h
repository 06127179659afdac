/* A report as a table on standard output, and as a CSV file. */
#ifndef GFIT_CLI_COMMANDS_EXPERIMENT_TABLE_H
#define GFIT_CLI_COMMANDS_EXPERIMENT_TABLE_H

#include "experiments/report.h"

void cli_report_print(const gfit_report *report);
gfit_status cli_report_save_csv(const gfit_report *report, const char *path, gfit_error *error);

#endif
