/* A point's `level` is y - s x, where s is the slope of its line, and its `place` is x + t y, where
 * t is the lean of the columns. */
#include "read/page/columns.h"

#include "base/error.h"
#include "read/page/text_line.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Columns are at least this many heights of the writing apart. */
static const float LEAST_GAP = 0.6F;
/* Leans are tried in these steps, each way from a right angle to the lines. */
static const float LEAN_STEP = 0.015F;
enum { LEAN_STEPS = 8 };
/* The first of more lines than this may be a title, which runs across the gaps. */
enum { FEW_LINES = 4 };

typedef struct {
    float level, slope, height;
} row;

typedef struct {
    const gfit_ink_workspace *work;
    const gfit_text_lines *lines;
    row *rows;
    int row_count;
    float slope, height, lean; /* the first two are means */
    int offset, places;        /* place 0 is covered[offset] */
    bool *covered;
    float *borders; /* of the columns, as places */
    int columns;
} finder;

static void measure_rows(finder *self) {
    for (size_t i = 0; i < self->lines->count; i++) {
        const gfit_text_line *line = &self->lines->at[i];
        if (line->continues) continue;
        row own = {0, tanf(line->angle), line->height};
        float mass = 0;
        for (size_t k = 0; k < line->count; k++) {
            const gfit_component *component = &self->work->components[line->components[k]];
            const gfit_box box = component->box;
            own.level +=
                component->mass *
                ((float)(box.top + box.bottom) - own.slope * (float)(box.left + box.right)) / 2;
            mass += component->mass;
        }
        own.level /= mass;
        self->rows[self->row_count++] = own;
        self->slope += (own.slope - self->slope) / (float)self->row_count;
        self->height += (own.height - self->height) / (float)self->row_count;
    }
}

/* Marks the places that have writing, and returns how many they are. */
static int cover(const finder *self, float lean) {
    memset(self->covered, 0, (size_t)self->places * sizeof *self->covered);
    int count = 0;
    for (size_t i = self->row_count > FEW_LINES; i < self->lines->count; i++)
        for (size_t k = 0; k < self->lines->at[i].count; k++) {
            const gfit_box box = self->work->components[self->lines->at[i].components[k]].box;
            const int shift = self->offset + (int)(lean * (float)(box.top + box.bottom) / 2);
            for (int x = box.left + shift; x < box.right + shift; x++) {
                count += !self->covered[x];
                self->covered[x] = true;
            }
        }
    return count;
}

/* The lean is the one at which the writing covers least. */
static void find_borders(finder *self) {
    int least = INT_MAX;
    for (int step = -LEAN_STEPS; step <= LEAN_STEPS; step++) {
        const float lean = gfit_clamp(self->slope + LEAN_STEP * (float)step, -1, 1);
        const int covered = cover(self, lean) + abs(step);
        if (covered >= least) continue;
        least = covered;
        self->lean = lean;
    }
    cover(self, self->lean);
    float end = NAN;
    for (int i = 0; i < self->places; i++) {
        if (!self->covered[i]) continue;
        const float place = (float)(i - self->offset);
        if (isnan(end))
            self->borders[self->columns++] = place - self->height;
        else if (place - end > LEAST_GAP * self->height)
            self->borders[self->columns++] = (place + end) / 2;
        end = place;
    }
    self->borders[self->columns] = end + self->height;
}

static bool make_table(const finder *self, gfit_table *table) {
    if (!gfit_table_allocate(table, self->row_count, self->columns)) return false;
    gfit_corner *corner = table->corners;
    for (int i = 0; i <= self->row_count; i++) {
        const row *above = &self->rows[gfit_max(i - 1, 0)];
        const row *below = &self->rows[gfit_min(i, self->row_count - 1)];
        const float slope = (above->slope + below->slope) / 2;
        float level = (above->level + below->level) / 2;
        if (above == below) level += i ? above->height : -above->height;
        for (int j = 0; j <= self->columns; j++) {
            const float x = (self->borders[j] - self->lean * level) / (1 + self->lean * slope);
            *corner++ = (gfit_corner){x, level + slope * x};
        }
    }
    return true;
}

static bool add_table(const gfit_ink_workspace *work, const gfit_text_lines *lines,
                      gfit_tables *out) {
    finder self = {.work = work,
                   .lines = lines,
                   .offset = work->mask.height,
                   .places = work->mask.width + 2 * work->mask.height};
    self.rows = calloc(lines->count, sizeof *self.rows);
    self.covered = calloc((size_t)self.places, sizeof *self.covered);
    self.borders = calloc((size_t)self.places + 1, sizeof *self.borders);
    out->at = calloc(1, sizeof *out->at);
    bool done = self.rows && self.covered && self.borders && out->at;
    if (done) {
        measure_rows(&self);
        find_borders(&self);
        done = make_table(&self, &out->at[out->count++]);
    }
    free(self.rows);
    free(self.covered);
    free(self.borders);
    return done;
}

gfit_status gfit_find_columns(const gfit_page_ink *page, gfit_tables *tables, gfit_error *error) {
    gfit_tables_free(tables);
    gfit_text_lines lines;
    gfit_status status = gfit_find_lines(page, (gfit_line_search){0}, &lines, error);
    if (status == GFIT_OK && lines.count && !add_table(page->work, &lines, tables))
        status = gfit_fail_memory(error);
    gfit_text_lines_free(&lines);
    return status;
}
