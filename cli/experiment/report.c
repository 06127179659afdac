#include "cli/experiment/report.h"

#include "base/atomic_file.h"
#include "base/grow.h"
#include "cli/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_BYTES = 48, COLUMNS = CLI_KEYS + 1 + CLI_MAX_FIGURES, COLUMN_GAP = 2 };

static size_t count_figures(const cli_report_layout *layout) {
    size_t count = 0;
    while (count < CLI_MAX_FIGURES && layout->figures[count].name) count++;
    return count;
}

static cli_report_row empty_row(cli_condition condition) {
    const char *const words[CLI_KEYS] = {condition.panel, condition.colour, condition.dash,
                                         condition.x};
    cli_report_row row = {0};
    for (int key = 0; key < CLI_KEYS; key++)
        if (words[key]) snprintf(row.keys[key], CLI_KEY_BYTES, "%s", words[key]);
    if (!condition.x) snprintf(row.keys[CLI_KEY_X], CLI_KEY_BYTES, "%zu", condition.count);
    return row;
}

static int count_shared_keys(const cli_report_row *a, const cli_report_row *b) {
    int key = 0;
    while (key < CLI_KEYS && strcmp(a->keys[key], b->keys[key]) == 0) key++;
    return key;
}

/* A new row goes after the last of those that share the most leading keys with it. Returns null
 * if memory runs out. */
static cli_report_row *find_or_insert(cli_report *report, const cli_report_row *empty) {
    size_t at = 0;
    int most_shared = 0;
    for (size_t i = 0; i < report->count; i++) {
        const int shared = count_shared_keys(&report->rows[i], empty);
        if (shared == CLI_KEYS) return &report->rows[i];
        if (shared < most_shared) continue;
        most_shared = shared;
        at = i + 1;
    }
    cli_report_row *rows =
        gfit_grow(report->rows, &report->capacity, report->count + 1, sizeof *rows);
    if (!rows) return NULL;
    report->rows = rows;
    memmove(&rows[at + 1], &rows[at], (report->count++ - at) * sizeof *rows);
    rows[at] = *empty;
    return &rows[at];
}

gfit_status cli_report_add(cli_report *report, cli_condition condition, const double *values,
                           gfit_error *error) {
    const cli_report_row empty = empty_row(condition);
    cli_report_row *row = find_or_insert(report, &empty);
    if (!row) return gfit_fail_memory(error);
    for (size_t i = 0; i < count_figures(report->layout); i++)
        cli_tally_add(&row->figures[i], values[i]);
    return GFIT_OK;
}

void cli_report_free(cli_report *report) {
    free(report->rows);
}

typedef struct {
    char cells[COLUMNS][CELL_BYTES];
    size_t count;
} table_line;

static void format_estimate(char *cell, const cli_tally *tally, cli_figure figure) {
    const double scale = figure.is_share ? 100 : 1, margin = cli_tally_margin(tally);
    const char *unit = figure.is_share ? "%" : "";
    if (isnan(margin))
        snprintf(cell, CELL_BYTES, "%.2f%s", scale * tally->mean, unit);
    else
        snprintf(cell, CELL_BYTES, "%.2f%s ± %.2f", scale * tally->mean, unit, scale * margin);
}

/* Line 0 is the heading, and the rows follow. */
static table_line format_line(const cli_report *report, size_t number) {
    const cli_report_layout *layout = report->layout;
    const cli_report_row *row = number ? &report->rows[number - 1] : NULL;
    table_line line = {0};
    for (int key = 0; key < CLI_KEYS; key++)
        if (layout->keys[key])
            snprintf(line.cells[line.count++], CELL_BYTES, "%s",
                     row ? row->keys[key] : layout->keys[key]);
    if (row)
        snprintf(line.cells[line.count++], CELL_BYTES, "%zu", row->figures[0].count);
    else
        snprintf(line.cells[line.count++], CELL_BYTES, "draws");
    for (size_t i = 0; i < count_figures(layout); i++) {
        char *cell = line.cells[line.count++];
        if (row)
            format_estimate(cell, &row->figures[i], layout->figures[i]);
        else
            snprintf(cell, CELL_BYTES, "%s", layout->figures[i].name);
    }
    return line;
}

void cli_report_print(const cli_report *report) {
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

static void put_csv_heading(FILE *stream, const cli_report_layout *layout) {
    for (int key = 0; key < CLI_KEYS; key++)
        if (layout->keys[key]) fprintf(stream, "%s,", layout->keys[key]);
    fputs("draws", stream);
    for (size_t i = 0; i < count_figures(layout); i++)
        fprintf(stream, ",%s,%s_margin", layout->figures[i].name, layout->figures[i].name);
    fputc('\n', stream);
}

static void put_csv_row(FILE *stream, const cli_report_layout *layout, const cli_report_row *row) {
    for (int key = 0; key < CLI_KEYS; key++)
        if (layout->keys[key]) fprintf(stream, "%s,", row->keys[key]);
    fprintf(stream, "%zu", row->figures[0].count);
    for (size_t i = 0; i < count_figures(layout); i++) {
        const double margin = cli_tally_margin(&row->figures[i]);
        fprintf(stream, ",%.6f,", row->figures[i].mean);
        if (!isnan(margin)) fprintf(stream, "%.6f", margin);
    }
    fputc('\n', stream);
}

gfit_status cli_report_save_csv(const cli_report *report, const char *path, gfit_error *error) {
    gfit_atomic_file file;
    GFIT_TRY(gfit_atomic_file_open(&file, path, error));
    put_csv_heading(file.stream, report->layout);
    for (size_t i = 0; i < report->count; i++)
        put_csv_row(file.stream, report->layout, &report->rows[i]);
    return gfit_atomic_file_close(&file, GFIT_OK, error);
}
