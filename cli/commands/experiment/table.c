#include "cli/commands/experiment/table.h"

#include "cli/text.h"

#include <math.h>

enum { CELL_BYTES = 48, COLUMNS = GFIT_KEYS + 1 + GFIT_MAX_FIGURES, COLUMN_GAP = 2 };

typedef struct {
    char cells[COLUMNS][CELL_BYTES];
    size_t count;
} table_line;

static void format_estimate(char *cell, const gfit_running_mean *running, gfit_figure figure) {
    const double scale = figure.is_share ? 100 : 1, margin = gfit_running_mean_margin(running);
    const char *unit = figure.is_share ? "%" : "";
    if (isnan(margin))
        snprintf(cell, CELL_BYTES, "%.2f%s", scale * running->mean, unit);
    else
        snprintf(cell, CELL_BYTES, "%.2f%s ± %.2f", scale * running->mean, unit, scale * margin);
}

/* Line 0 is the heading, and the rows follow. */
static table_line format_line(const gfit_report *report, size_t number) {
    const gfit_report_layout *layout = report->layout;
    const gfit_report_row *row = number ? &report->rows[number - 1] : NULL;
    table_line line = {0};
    for (int key = 0; key < GFIT_KEYS; key++)
        if (layout->keys[key])
            snprintf(line.cells[line.count++], CELL_BYTES, "%s",
                     row ? row->keys[key] : layout->keys[key]);
    if (row)
        snprintf(line.cells[line.count++], CELL_BYTES, "%zu", row->figures[0].count);
    else
        snprintf(line.cells[line.count++], CELL_BYTES, "draws");
    for (size_t i = 0; i < gfit_count_figures(layout); i++) {
        char *cell = line.cells[line.count++];
        if (row)
            format_estimate(cell, &row->figures[i], layout->figures[i]);
        else
            snprintf(cell, CELL_BYTES, "%s", layout->figures[i].name);
    }
    return line;
}

void cli_report_print(const gfit_report *report) {
    int widths[COLUMNS] = {0};
    for (size_t number = 0; number <= report->count; number++) {
        const table_line line = format_line(report, number);
        for (size_t i = 0; i + 1 < line.count; i++) {
            const int width = cli_put_text(NULL, line.cells[i]) + COLUMN_GAP;
            if (width > widths[i]) widths[i] = width;
        }
    }
    printf("%s (± is the 95%% interval of the mean)\n\n", report->layout->title);
    for (size_t number = 0; number <= report->count; number++) {
        const table_line line = format_line(report, number);
        for (size_t i = 0; i < line.count; i++) cli_put_padded(stdout, line.cells[i], widths[i]);
        putchar('\n');
    }
}

static void put_csv_heading(FILE *stream, const gfit_report_layout *layout) {
    for (int key = 0; key < GFIT_KEYS; key++)
        if (layout->keys[key]) fprintf(stream, "%s,", layout->keys[key]);
    fputs("draws", stream);
    for (size_t i = 0; i < gfit_count_figures(layout); i++)
        fprintf(stream, ",%s,%s_margin", layout->figures[i].name, layout->figures[i].name);
    fputc('\n', stream);
}

static void put_csv_row(FILE *stream, const gfit_report_layout *layout,
                        const gfit_report_row *row) {
    for (int key = 0; key < GFIT_KEYS; key++)
        if (layout->keys[key]) fprintf(stream, "%s,", row->keys[key]);
    fprintf(stream, "%zu", row->figures[0].count);
    for (size_t i = 0; i < gfit_count_figures(layout); i++) {
        const double margin = gfit_running_mean_margin(&row->figures[i]);
        fprintf(stream, ",%.6f,", row->figures[i].mean);
        if (!isnan(margin)) fprintf(stream, "%.6f", margin);
    }
    fputc('\n', stream);
}

void cli_report_write_csv(const gfit_report *report, FILE *stream) {
    put_csv_heading(stream, report->layout);
    for (size_t i = 0; i < report->count; i++)
        put_csv_row(stream, report->layout, &report->rows[i]);
}
