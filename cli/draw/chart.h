/* Drawing a report's main figure, with its intervals, in panels that share one vertical axis. */
#ifndef GFIT_CLI_DRAW_CHART_H
#define GFIT_CLI_DRAW_CHART_H

#include "cli/draw/canvas.h"
#include "experiments/report.h"

/* Destroy the canvas with cairo_destroy. */
cairo_t *cli_draw_chart(const gfit_report *report);

#endif
