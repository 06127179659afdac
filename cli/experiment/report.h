/* An experiment's results: one row a condition, with the mean of each figure over the draws. The
 * table, the CSV file and the chart are three views of the same rows. */
#ifndef GFIT_CLI_EXPERIMENT_REPORT_H
#define GFIT_CLI_EXPERIMENT_REPORT_H

#include "base/error.h"
#include "cli/experiment/tally.h"

/* What tells one condition from another, named by how the chart shows it. */
enum { CLI_KEY_PANEL, CLI_KEY_COLOUR, CLI_KEY_DASH, CLI_KEY_X, CLI_KEYS };
enum { CLI_MAX_FIGURES = 3, CLI_KEY_BYTES = 24 };

typedef struct {
    const char *name;
    bool is_share; /* from 0 to 1 in the CSV file, and a percentage elsewhere */
} cli_figure;

typedef struct {
    const char *name; /* of the files, less their endings */
    const char *title;
    const char *keys[CLI_KEYS];          /* the columns' names; null for those not used */
    cli_figure figures[CLI_MAX_FIGURES]; /* likewise */
    size_t charted;                      /* which figure the chart shows */
    const char *x_label, *y_label;
    bool x_is_count; /* drawn as lines on a logarithmic axis, and not as separate points */
} cli_report_layout;

typedef struct {
    char keys[CLI_KEYS][CLI_KEY_BYTES];
    cli_tally figures[CLI_MAX_FIGURES];
} cli_report_row;

/* Starts with a layout and no rows. Rows are grouped by their keys, in the order first met. */
typedef struct {
    const cli_report_layout *layout;
    cli_report_row *rows;
    size_t count, capacity;
} cli_report;

/* The x key is `count` if `x` is null. The words are the program's own, and need no escaping. */
typedef struct {
    const char *panel, *colour, *dash, *x;
    size_t count;
} cli_condition;

/* Counts one draw, which has a value for each of the layout's figures. */
gfit_status cli_report_add(cli_report *report, cli_condition condition, const double *values,
                           gfit_error *error);
void cli_report_free(cli_report *report);

void cli_report_print(const cli_report *report);
gfit_status cli_report_save_csv(const cli_report *report, const char *path, gfit_error *error);

#endif
