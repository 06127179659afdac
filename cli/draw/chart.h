/* Drawing a report's main figure, with its intervals, in panels that share one vertical axis. */
#ifndef GFIT_CLI_DRAW_CHART_H
#define GFIT_CLI_DRAW_CHART_H

#include "experiments/report.h"

gfit_status cli_chart_save(const gfit_report *report, const char *path, gfit_error *error);

#endif
