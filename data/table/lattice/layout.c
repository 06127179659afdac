#include "data/table/lattice/layout.h"

#include "data/table/lattice/evidence.h"
#include "data/table/median.h"

#include <stdlib.h>

/* Shares of the shorter side of the usual cell. An empty row or column that is narrower than the
 * first is a double rule or the gap between boxes. Rules that run on past the last one that they
 * cross, by more than the second, bound cells that are open at that side. */
static const float NARROWEST = 0.45F, OVERHANG = 0.6F;
/* On squared paper, writing crosses more than this many edges for each cell that it is in. */
static const float HEEDLESS = 0.7F;
/* It has this many squares each way, whose sides are within this factor of each other. */
enum { MANY_SQUARES = 12 };
static const float SQUARE = 1.2F;

/* Takes off an outer line that fewer than two rules reach: a frame, a crease or an underline. */
static void trim(gfit_ruling *lattice, int axis, bool after) {
    gfit_lines *lines = &lattice->lines[axis];
    while (lines->count > 2) {
        const int from = after ? lines->count - 2 : 0;
        int reaching = 0;
        for (int i = 0; i < lattice->lines[!axis].count; i++)
            reaching += gfit_is_drawn(lattice, !axis, i, from);
        if (reaching >= 2) return;
        gfit_lines_remove(lines, from + after);
    }
}

/* Whether the row or column after a line is no cell. */
static bool is_gap(const gfit_ruling *lattice, int axis, int line, float side) {
    const gfit_lines *others = &lattice->lines[!axis];
    const float spacing = gfit_ruling_spacing(lattice, axis, line);
    if (spacing < NARROWEST * side) {
        int inked = 0;
        for (int i = 0; i + 1 < others->count; i++)
            inked += gfit_cell_has_ink(lattice, axis, line, i);
        if (2 * inked < others->count - 1) return true;
    }
    for (int i = 0; i < others->count; i++)
        if (gfit_is_drawn(lattice, !axis, i, line)) return false;
    return spacing < side;
}

static void close_gaps(gfit_ruling *lattice, int axis, float side) {
    gfit_lines *lines = &lattice->lines[axis];
    for (int i = lines->count - 2; i >= 0 && lines->count > 2; i--) {
        if (!is_gap(lattice, axis, i, side)) continue;
        gfit_rule *kept = lines->at[i];
        const gfit_rule *twin = lines->at[i + 1];
        for (int strip = 0; strip < kept->strips; strip++)
            kept->across[strip] = (kept->across[strip] + twin->across[strip]) / 2;
        kept->strength = 0; /* which marks it as drawn throughout */
        gfit_lines_remove(lines, i + 1);
    }
}

/* Adds a line before the first or after the last, where most of the rules that cross it end. */
static void add_border(gfit_ruling *lattice, int axis, bool after, float side, gfit_rule *border) {
    gfit_lines *lines = &lattice->lines[axis];
    const gfit_lines *others = &lattice->lines[!axis];
    const gfit_rule *outer = lines->at[after ? lines->count - 1 : 0];
    float overhangs[GFIT_MOST_LINES + 2] = {0};
    int count = 0;
    for (int i = 0; i < others->count; i++) {
        const gfit_rule *rule = others->at[i];
        const float met = gfit_rule_meets(rule, outer);
        if (rule->width > 0)
            overhangs[count++] = after ? gfit_rule_end(rule) - met : met - gfit_rule_start(rule);
    }
    const float overhang = gfit_sort_for_median(overhangs, count);
    if (overhang < OVERHANG * side) return;
    *border = (gfit_rule){outer->strips, border->across, outer->first, outer->last, .strength = 0};
    for (int strip = 0; strip < outer->strips; strip++)
        border->across[strip] = outer->across[strip] + (after ? overhang : -overhang);
    gfit_lines_insert(lines, after ? lines->count : 0, border);
}

/* Whether there is no room for another line between the outer one and the picture's border. */
static bool runs_off(const gfit_ruling *lattice, int axis, bool after, float side) {
    const gfit_lines *lines = &lattice->lines[axis];
    const gfit_rule *outer = lines->at[after ? lines->count - 1 : 0];
    const float breadth = (float)gfit_view_of(lattice->contrast, axis).breadth;
    const float across = outer->across[gfit_rule_middle(outer)];
    return (after ? breadth - across : across) < side;
}

/* Writing pays its squares no heed, or else they are many, mostly empty, and go on out of sight. */
static bool is_squared_paper(const gfit_ruling *lattice) {
    const gfit_lines *rows = &lattice->lines[GFIT_HORIZONTAL];
    const gfit_lines *columns = &lattice->lines[GFIT_VERTICAL];
    int inked = 0, crossed = 0;
    for (int y = 0; y + 1 < rows->count; y++)
        for (int x = 0; x + 1 < columns->count; x++) {
            if (!gfit_cell_has_ink(lattice, GFIT_HORIZONTAL, y, x)) continue;
            inked++;
            crossed += gfit_measure_edge(lattice, GFIT_HORIZONTAL, rows->at[y], x).crossed;
            crossed += gfit_measure_edge(lattice, GFIT_VERTICAL, columns->at[x], y).crossed;
        }
    if ((float)crossed > HEEDLESS * (float)inked) return true;
    const float height = gfit_ruling_usual_spacing(lattice, GFIT_HORIZONTAL);
    const float width = gfit_ruling_usual_spacing(lattice, GFIT_VERTICAL);
    int cut = 0;
    for (int i = 0; i < GFIT_SIDES; i++) cut += runs_off(lattice, i / 2, i % 2, height);
    return cut >= 2 && gfit_min(rows->count, columns->count) > MANY_SQUARES &&
           gfit_max(width, height) < SQUARE * gfit_min(width, height) &&
           3 * inked < rows->count * columns->count;
}

static bool is_open(const gfit_ruling *lattice, int axis, int line, int from) {
    return lattice->lines[axis].at[line]->strength > 0 && !gfit_is_drawn(lattice, axis, line, from);
}

/* Each cell takes in those to its right that no rule parts from it, then whole rows below. */
static void merge_cells(const gfit_ruling *lattice, gfit_table *table) {
    const int columns = table->columns, count = table->rows * columns;
    int *into = table->merged_into;
    for (int cell = 0; cell < count; cell++) {
        if (into[cell] != cell) continue;
        const int row = cell / columns, left = cell % columns;
        int right = left + 1;
        for (; right < columns && into[row * columns + right] > cell &&
               is_open(lattice, GFIT_VERTICAL, right, row);
             right++)
            into[row * columns + right] = cell;
        for (int y = row + 1; y < table->rows; y++) {
            int x = left;
            while (x < right && is_open(lattice, GFIT_HORIZONTAL, y, x)) x++;
            if (x < right) break;
            for (x = left; x < right; x++) into[y * columns + x] = cell;
        }
    }
}

static bool fill_table(const gfit_ruling *lattice, float scale, gfit_table *out) {
    const gfit_lines *rows = &lattice->lines[GFIT_HORIZONTAL];
    const gfit_lines *columns = &lattice->lines[GFIT_VERTICAL];
    if (!gfit_table_allocate(out, rows->count - 1, columns->count - 1)) return false;
    for (int i = 0; i < rows->count; i++)
        for (int j = 0; j < columns->count; j++) {
            const float x = gfit_rule_meets(rows->at[i], columns->at[j]);
            out->corners[i * columns->count + j] =
                (gfit_corner){scale * x, scale * gfit_rule_at(rows->at[i], x)};
        }
    out->rule_width =
        scale * gfit_min(gfit_lines_usual_width(rows), gfit_lines_usual_width(columns));
    merge_cells(lattice, out);
    return true;
}

bool gfit_lay_out_table(gfit_ruling *lattice, float scale, gfit_table *out) {
    *out = (gfit_table){0};
    for (int i = 0; i < GFIT_SIDES; i++) trim(lattice, i / 2, i % 2);
    if (is_squared_paper(lattice)) return true;
    const float side = gfit_min(gfit_ruling_usual_spacing(lattice, GFIT_HORIZONTAL),
                                gfit_ruling_usual_spacing(lattice, GFIT_VERTICAL));
    const size_t strips = (size_t)gfit_blocks(gfit_plane_extent(lattice->contrast), GFIT_STRIP);
    float *courses = malloc(GFIT_SIDES * strips * sizeof *courses);
    if (!courses) return false;
    gfit_rule borders[GFIT_SIDES];
    for (int axis = 0; axis < GFIT_AXES; axis++) close_gaps(lattice, axis, side);
    const bool lone =
        lattice->lines[GFIT_HORIZONTAL].count == 2 && lattice->lines[GFIT_VERTICAL].count == 2;
    for (int i = 0; i < GFIT_SIDES && !lone; i++) {
        borders[i].across = courses + (size_t)i * strips;
        add_border(lattice, i / 2, i % 2, side, &borders[i]);
    }
    const bool done = fill_table(lattice, scale, out);
    free(courses);
    return done;
}
