/* An experiment's results: one row a condition, with the mean of each figure over the draws. The
 * table, the CSV file and the chart are three views of the same rows. */
#ifndef GFIT_EXPERIMENTS_REPORT_H
#define GFIT_EXPERIMENTS_REPORT_H

#include "base/error.h"
#include "experiments/mean.h"

/* What tells one condition from another, named by how the chart shows it. */
enum { GFIT_KEY_PANEL, GFIT_KEY_COLOUR, GFIT_KEY_DASH, GFIT_KEY_X, GFIT_KEYS };
enum { GFIT_MAX_FIGURES = 3, GFIT_KEY_BYTES = 24 };

typedef struct {
    const char *name;
    bool is_share; /* from 0 to 1 in the CSV file, and a percentage elsewhere */
} gfit_figure;

typedef struct {
    const char *name; /* of the files, less their endings */
    const char *title;
    const char *keys[GFIT_KEYS];           /* the columns' names; null for those not used */
    gfit_figure figures[GFIT_MAX_FIGURES]; /* likewise */
    size_t charted;                        /* which figure the chart shows */
    const char *x_label, *y_label;
    bool x_is_count; /* drawn as lines on a logarithmic axis, and not as separate points */
} gfit_report_layout;

size_t gfit_count_figures(const gfit_report_layout *layout);

typedef struct {
    char keys[GFIT_KEYS][GFIT_KEY_BYTES];
    gfit_running_mean figures[GFIT_MAX_FIGURES];
} gfit_report_row;

/* Starts with a layout and no rows. Rows are grouped by their keys, in the order first met. */
typedef struct {
    const gfit_report_layout *layout;
    gfit_report_row *rows;
    size_t count, capacity;
} gfit_report;

/* The x key is `count` if `x` is null. The words are the program's own, and need no escaping. */
typedef struct {
    const char *panel, *colour, *dash, *x;
    size_t count;
} gfit_condition;

/* Counts one draw, which has a value for each of the layout's figures. */
gfit_status gfit_report_add(gfit_report *report, gfit_condition condition, const double *values,
                            gfit_error *error);
void gfit_report_free(gfit_report *report);

#endif
