/* The steps: trace the ridges of each direction, join the traces into networks, order each network
 * as a lattice, prune the writing from it, erase what is left, and lay out its cells. Combs come
 * last. */
#include "data/table/table.h"

#include "base/error.h"
#include "base/grow.h"
#include "data/image/histogram.h"
#include "data/ink/noise.h"
#include "data/table/comb.h"
#include "data/table/erase.h"
#include "data/table/lattice/evidence.h"
#include "data/table/lattice/layout.h"
#include "data/table/lattice/network.h"
#include "data/table/lattice/prune.h"
#include "data/table/lattice/stationery.h"
#include "data/table/sharpen.h"
#include "data/table/trace.h"

#include <math.h>
#include <stdlib.h>

/* The longest side of the copy in which rules are found. On A4, it has 3 to 7 pixels a mm. */
enum { WORKING_SIDE = 2000 };

/* Writing exceeds the noise's ceiling by this share of a strong trace. */
static const float INK_SHARE = 0.3F;
/* The height of the cells of an open comb, for each unit of their width. */
static const float COMB_HEIGHT = 1.3F;

/* In place of the network of a horizontal trace that has columns already, and so is no comb. */
enum { DIVIDED = -1 };

typedef struct {
    gfit_plane *page, copy;
    int block; /* pixels of the page to one of the copy */
    float ink_level;
    gfit_rules traces[GFIT_AXES];
    int *networks;
    size_t capacity; /* for tables */
} finder;

static bool reduce(const gfit_plane *page, int block, gfit_plane *out) {
    *out = (gfit_plane){gfit_blocks(page->width, block), gfit_blocks(page->height, block), NULL};
    out->at = calloc((size_t)gfit_plane_area(out), sizeof *out->at);
    if (!out->at) return false;
    const float share = 1 / (float)(block * block);
    for (int y = 0; y < page->height; y++) {
        const float *row = gfit_plane_row(page, y);
        float *sums = gfit_plane_row(out, y / block);
        for (int phase = 0; phase < block; phase++)
            for (int x = phase, i = 0; x < page->width; x += block) sums[i++] += share * row[x];
    }
    return true;
}

/* A rule goes as far as it was seen, and at least from border to border, but not through a merged
 * cell, where it would take the writing with it. */
static bool erase_line(const finder *self, const gfit_ruling *lattice, int axis, int line) {
    const gfit_axis_view view = gfit_view_of(self->page, axis);
    const gfit_rule *rule = lattice->lines[axis].at[line];
    const gfit_lines *others = &lattice->lines[!axis];
    float start = gfit_rule_start(rule) - GFIT_STRIP;
    for (int i = 0; i < others->count; i++) {
        const float met = gfit_rule_meets(rule, others->at[i]), margin = others->at[i]->width + 1;
        const bool last = i == others->count - 1;
        start = gfit_min(start, met - margin);
        if (!last && gfit_is_drawn(lattice, axis, line, i)) continue;
        const float end =
            last ? gfit_max(met + margin, gfit_rule_end(rule) + GFIT_STRIP) : met + margin;
        if (!gfit_erase_rule(&view, self->block, rule, start, end)) return false;
        start = INFINITY;
    }
    return true;
}

/* Gives a zeroed place after the last table, or null if memory runs out. */
static gfit_table *make_room(finder *self, gfit_tables *tables) {
    gfit_table *grown =
        gfit_grow(tables->at, &self->capacity, (size_t)tables->count + 1, sizeof *grown);
    if (!grown) return NULL;
    tables->at = grown;
    grown[tables->count] = (gfit_table){0};
    return &grown[tables->count];
}

static bool erase_stationery(const finder *self, gfit_ruling *lattice, int axis) {
    const gfit_axis_view view = gfit_view_of(self->page, axis);
    gfit_lines faint;
    gfit_set_stationery_aside(lattice, axis, &faint);
    for (int i = 0; i < faint.count; i++) {
        gfit_rule *rule = faint.at[i];
        rule->steady = false; /* so that it is not taken for a comb */
        if (!gfit_erase_rule(&view, self->block, rule, gfit_rule_start(rule), gfit_rule_end(rule)))
            return false;
    }
    return true;
}

static bool extract_network(finder *self, int network, gfit_tables *out) {
    gfit_ruling lattice = {.contrast = &self->copy, .ink_level = self->ink_level};
    const int *member = self->networks;
    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = 0; i < self->traces[axis].count; i++)
            if (*member++ == network)
                gfit_lines_add(&lattice.lines[axis], &self->traces[axis].at[i]);
    for (int axis = 0; axis < GFIT_AXES; axis++)
        if (!erase_stationery(self, &lattice, axis)) return false;
    if (!gfit_prune_lattice(&lattice)) return true;
    for (int i = 0; i < self->traces[GFIT_HORIZONTAL].count; i++)
        if (self->networks[i] == network && lattice.lines[GFIT_VERTICAL].count > 2)
            self->networks[i] = DIVIDED;

    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = 0; i < lattice.lines[axis].count; i++)
            if (!erase_line(self, &lattice, axis, i)) return false;
    gfit_table *table = make_room(self, out);
    if (!table) return false;
    const bool done = gfit_lay_out_table(&lattice, (float)self->block, table);
    out->count += table->rows > 0;
    return done;
}

static void remove_table(gfit_tables *tables, int which) {
    gfit_table_free(&tables->at[which]);
    tables->at[which] = tables->at[--tables->count];
}

static bool add_comb(finder *self, const gfit_rule *rule, const gfit_comb *comb, float height,
                     gfit_tables *out) {
    gfit_table *table = make_room(self, out);
    if (!table) return false;
    out->count++;
    if (!gfit_table_allocate(table, 1, comb->count - 1)) return false;
    const float scale = (float)self->block;
    table->rule_width = scale * rule->width;
    for (int i = 0; i < 2 * comb->count; i++) {
        const gfit_corner at =
            gfit_beside_rule(rule, comb->along[i % comb->count], i < comb->count ? -height : 0);
        table->corners[i] = (gfit_corner){scale * at.x, scale * at.y};
    }
    return true;
}

/* Ticks are erased wherever they are. Those that stand on a lone rule, or in a box that is no
 * higher than their cells would be, make a table of one row. */
static bool extract_comb(finder *self, const gfit_rule *rule, int side, gfit_tables *out) {
    gfit_comb comb;
    if (!gfit_find_comb(&self->copy, rule, side, &comb)) return true;
    const float start = comb.along[0], end = comb.along[comb.count - 1], scale = (float)self->block;
    const float pitch = (end - start) / (float)(comb.count - 1);
    const gfit_corner inside =
        gfit_beside_rule(rule, start + pitch / 2, (float)side * comb.height / 2);
    const int holder = gfit_tables_find(out, scale * inside.x, scale * inside.y);

    const gfit_axis_view rows = gfit_view_of(self->page, GFIT_HORIZONTAL);
    if (!gfit_erase_ticks(self->page, self->block, rule, side, &comb)) return false;
    if (side > 0 || (holder >= 0 && gfit_table_cells(&out->at[holder]) > 1)) return true;
    float height = INFINITY;
    if (holder >= 0) height = (out->at[holder].corners[2].y - out->at[holder].corners[0].y) / scale;
    if (holder >= 0 && height < 2 * COMB_HEIGHT * pitch) {
        remove_table(out, holder);
    } else {
        height = COMB_HEIGHT * pitch;
        const float margin = rule->width + 1;
        if (!gfit_erase_rule(&rows, self->block, rule, start - margin, end + margin)) return false;
    }
    return add_comb(self, rule, &comb, height, out);
}

/* The traces are a sample of the rules and the strokes, and leave out the desk round the page. */
static float find_ink_level(const finder *self) {
    size_t counts[GFIT_LEVELS] = {0};
    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = 0; i < self->traces[axis].count; i++)
            counts[gfit_min((int)self->traces[axis].at[i].strength, GFIT_LEVELS - 1)]++;
    const int strong = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.97);
    return gfit_noise_ceiling(gfit_measure_noise(&self->copy)) + INK_SHARE * (float)strong;
}

static bool extract_all(finder *self, gfit_tables *out) {
    if (!reduce(self->page, self->block, &self->copy)) return false;
    for (int axis = 0; axis < GFIT_AXES; axis++) {
        const gfit_axis_view view = gfit_view_of(&self->copy, axis);
        if (!gfit_trace_rules(&view, &self->traces[axis])) return false;
    }
    self->networks = gfit_find_networks(self->traces);
    if (!self->networks) return false;
    self->ink_level = find_ink_level(self);
    const gfit_rules *rows = &self->traces[GFIT_HORIZONTAL];
    for (int i = 0; i < rows->count; i++)
        if (self->networks[i] == i && !extract_network(self, i, out)) return false;
    for (int i = 0; i < rows->count; i++)
        if (self->networks[i] != DIVIDED && rows->at[i].strength > self->ink_level / 2 &&
            (!extract_comb(self, &rows->at[i], 1, out) ||
             !extract_comb(self, &rows->at[i], -1, out)))
            return false;
    return true;
}

/* Ruling round another table is the frame of a form, or of a part of one. */
static void remove_frames(gfit_tables *tables) {
    for (int i = tables->count - 1; i >= 0; i--) {
        const gfit_table *outer = &tables->at[i];
        for (int j = 0; j < tables->count; j++) {
            const gfit_table *inner = &tables->at[j];
            const gfit_corner *first = inner->corners;
            const gfit_corner *last = first + (inner->rows + 1) * (inner->columns + 1) - 1;
            if (j == i || gfit_table_cells(inner) < gfit_table_cells(outer) ||
                gfit_table_cell_near(outer, 0, first->x, first->y) < 0 ||
                gfit_table_cell_near(outer, 0, last->x, last->y) < 0)
                continue;
            remove_table(tables, i);
            break;
        }
    }
}

/* Of two tables side by side, the left one comes first; otherwise the upper one. */
static bool comes_before(const gfit_table *one, const gfit_table *other) {
    const gfit_box a = gfit_table_box(one), b = gfit_table_box(other);
    const int shared = gfit_min(a.bottom, b.bottom) - gfit_max(a.top, b.top);
    const bool beside = 2 * shared > gfit_min(gfit_box_height(a), gfit_box_height(b));
    return beside ? a.left < b.left : a.top < b.top;
}

gfit_status gfit_extract_tables(gfit_plane *contrast, gfit_tables *out, gfit_error *error) {
    *out = (gfit_tables){0};
    finder self = {contrast, .block = gfit_blocks(gfit_plane_extent(contrast), WORKING_SIDE)};
    const bool done = extract_all(&self, out);
    free(self.copy.at);
    free(self.networks);
    for (int axis = 0; axis < GFIT_AXES; axis++) gfit_rules_free(&self.traces[axis]);
    if (!done) return gfit_fail_memory(error);

    remove_frames(out);
    for (int i = 0; i < out->count; i++)
        if (!gfit_sharpen_table(contrast, &out->at[i])) return gfit_fail_memory(error);
    for (int i = 1; i < out->count; i++)
        for (int j = i; j > 0 && comes_before(&out->at[j], &out->at[j - 1]); j--) {
            const gfit_table later = out->at[j - 1];
            out->at[j - 1] = out->at[j];
            out->at[j] = later;
        }
    return GFIT_OK;
}

void gfit_drop_lone_boxes(gfit_tables *tables) {
    const int count = tables->count;
    tables->count = 0;
    for (int i = 0; i < count; i++) {
        if (gfit_table_cells(&tables->at[i]) > 1)
            tables->at[tables->count++] = tables->at[i];
        else
            gfit_table_free(&tables->at[i]);
    }
}

void gfit_tables_free(gfit_tables *tables) {
    for (int i = 0; i < tables->count; i++) gfit_table_free(&tables->at[i]);
    free(tables->at);
    *tables = (gfit_tables){0};
}
