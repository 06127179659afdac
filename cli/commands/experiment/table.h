/* A report as a table on standard output, and as a CSV file. */
#ifndef GFIT_CLI_COMMANDS_EXPERIMENT_TABLE_H
#define GFIT_CLI_COMMANDS_EXPERIMENT_TABLE_H

#include "experiments/report.h"

#include <stdio.h>

void cli_report_print(const gfit_report *report);
void cli_report_write_csv(const gfit_report *report, FILE *stream);

#endif
