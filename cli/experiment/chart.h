/* Drawing a report's main figure, with its intervals, in panels that share one vertical axis. */
#ifndef GFIT_CLI_EXPERIMENT_CHART_H
#define GFIT_CLI_EXPERIMENT_CHART_H

#include "cli/experiment/report.h"

gfit_status cli_chart_save(const cli_report *report, const char *path, gfit_error *error);

#endif
