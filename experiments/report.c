#include "experiments/report.h"

#include "base/grow.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t gfit_count_figures(const gfit_report_layout *layout) {
    size_t count = 0;
    while (count < GFIT_MAX_FIGURES && layout->figures[count].name) count++;
    return count;
}

static gfit_report_row empty_row(gfit_condition condition) {
    const char *const words[GFIT_KEYS] = {condition.panel, condition.colour, condition.dash,
                                          condition.x};
    gfit_report_row row = {0};
    for (int key = 0; key < GFIT_KEYS; key++)
        if (words[key]) snprintf(row.keys[key], GFIT_KEY_BYTES, "%s", words[key]);
    if (!condition.x) snprintf(row.keys[GFIT_KEY_X], GFIT_KEY_BYTES, "%zu", condition.count);
    return row;
}

static int count_shared_keys(const gfit_report_row *a, const gfit_report_row *b) {
    int key = 0;
    while (key < GFIT_KEYS && strcmp(a->keys[key], b->keys[key]) == 0) key++;
    return key;
}

/* A new row goes after the last of those that share the most leading keys with it. Returns null
 * if memory runs out. */
static gfit_report_row *find_or_insert(gfit_report *report, const gfit_report_row *empty) {
    size_t at = 0;
    int most_shared = 0;
    for (size_t i = 0; i < report->count; i++) {
        const int shared = count_shared_keys(&report->rows[i], empty);
        if (shared == GFIT_KEYS) return &report->rows[i];
        if (shared < most_shared) continue;
        most_shared = shared;
        at = i + 1;
    }
    gfit_report_row *rows =
        gfit_grow(report->rows, &report->capacity, report->count + 1, sizeof *rows);
    if (!rows) return NULL;
    report->rows = rows;
    memmove(&rows[at + 1], &rows[at], (report->count++ - at) * sizeof *rows);
    rows[at] = *empty;
    return &rows[at];
}

gfit_status gfit_report_add(gfit_report *report, gfit_condition condition, const double *values,
                            gfit_error *error) {
    const gfit_report_row empty = empty_row(condition);
    gfit_report_row *row = find_or_insert(report, &empty);
    if (!row) return gfit_fail_memory(error);
    for (size_t i = 0; i < gfit_count_figures(report->layout); i++)
        gfit_running_mean_add(&row->figures[i], values[i]);
    return GFIT_OK;
}

void gfit_report_free(gfit_report *report) {
    free(report->rows);
}
