#include "data/table/contents.h"

#include "data/image/histogram.h"
#include "data/ink/components.h"

#include <stdlib.h>

/* A component is split only if it is longer than the first share of its cell's shorter side, and
 * then loses the parts that have the second share of its largest part's area. */
static const float SEVERAL_GLYPHS = 1.1F, OWN_GLYPH = 0.45F;
/* What is left of a rule has under this share of its area clear of the ruling. */
static const float CLEAR = 0.15F;
/* Writing is as long as the first share of its cell's shorter side, or the second of the page. */
static const float LEAST_OF_CELL = 0.2F, LEAST_OF_PAGE = 0.012F;
/* It has this share of the contrast that a quarter of the page's written cells reach. */
static const float FAINTEST = 0.3F;

enum { MOST_PARTS = 64, NOWHERE = -1 };

typedef struct {
    int cell; /* of one table, or NOWHERE */
    int area, clear;
} part;

typedef struct {
    int count;
    part at[MOST_PARTS];
} parts;

typedef struct {
    gfit_ink_workspace *work;
    const gfit_tables *tables;
    int *owners; /* for each component, its cell among all of the page's */
    int *peaks;  /* for each cell, the highest contrast of anything large enough for writing */
    int outside; /* the number of cells */
    int wholes;  /* the number of components before any was split; no part is split again */
} sorter;

static bool is_clear(const gfit_table *table, int cell, float x, float y) {
    const float reach = table->rule_width;
    return gfit_table_cell_near(table, cell, x - reach, y - reach) == cell &&
           gfit_table_cell_near(table, cell, x + reach, y + reach) == cell;
}

static part *part_for(parts *found, int cell) {
    for (int i = 0; i < found->count; i++)
        if (found->at[i].cell == cell) return &found->at[i];
    if (found->count == MOST_PARTS) return found->at;
    found->at[found->count] = (part){cell, 0, 0};
    return &found->at[found->count++];
}

/* Puts the largest part first. */
static void measure_parts(const gfit_ink_workspace *work, const gfit_table *table, int index,
                          parts *out) {
    const gfit_box box = work->components[index].box;
    *out = (parts){0};
    for (int y = box.top, cell = 0; y < box.bottom; y++)
        for (int x = box.left, at = y * work->mask.width + x; x < box.right; x++, at++) {
            if (work->labels[at] != index + 1 || work->mask.at[at] <= 0) continue;
            cell = gfit_table_cell_near(table, gfit_max(cell, 0), (float)x + 0.5F, (float)y + 0.5F);
            part *own = part_for(out, cell);
            own->area++;
            own->clear +=
                cell == NOWHERE || is_clear(table, cell, (float)x + 0.5F, (float)y + 0.5F);
        }
    for (int i = 1; i < out->count; i++) {
        if (out->at[i].area <= out->at[0].area) continue;
        const part largest = out->at[i];
        out->at[i] = out->at[0];
        out->at[0] = largest;
    }
}

/* Makes a new component, the last, of what one has in a cell. Where rules cross each other, the
 * cell that holds a pixel depends on where the search starts, so either may end up with nothing. */
static void split_off(gfit_ink_workspace *work, const gfit_table *table, int index, int cell) {
    if (work->component_count == work->most_components || !work->components[index].area) return;
    const gfit_box box =
        gfit_box_grow(work->components[index].box, 1, work->mask.width, work->mask.height);
    const int added = work->component_count++;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left, at = y * work->mask.width + x; x < box.right; x++, at++)
            if (work->labels[at] == index + 1 &&
                gfit_table_cell_near(table, cell, (float)x + 0.5F, (float)y + 0.5F) == cell)
                work->labels[at] = added + 1;
    gfit_measure_component(work, index, box);
    gfit_measure_component(work, added, box);
    work->components[index].kept = work->components[index].area > 0;
    work->components[added].kept = work->components[added].area > 0;
}

static void place_in(const sorter *self, int which, int index) {
    const gfit_table *table = &self->tables->at[which];
    gfit_component *component = &self->work->components[index];
    parts found;
    measure_parts(self->work, table, index, &found);
    const part *most = found.at;
    if (most->cell == NOWHERE) return;
    component->kept = (float)most->clear >= CLEAR * (float)most->area;
    if (!component->kept) return;

    const gfit_box box = gfit_table_cell_box(table, most->cell);
    const float side = (float)gfit_min(gfit_box_width(box), gfit_box_height(box));
    const float extent = (float)gfit_box_extent(component->box);
    for (const part *other = most + 1; other < most + found.count; other++)
        if (index < self->wholes && extent > SEVERAL_GLYPHS * side && other->cell != NOWHERE &&
            (float)other->area >= OWN_GLYPH * (float)most->area)
            split_off(self->work, table, index, other->cell);
    if (!component->kept) return;

    int cell = most->cell;
    for (int i = 0; i < which; i++) cell += gfit_table_cells(&self->tables->at[i]);
    self->owners[index] = cell;
    const float page = (float)gfit_plane_extent(&self->work->mask);
    if (extent >= gfit_min(LEAST_OF_CELL * side, LEAST_OF_PAGE * page))
        self->peaks[cell] =
            gfit_max(self->peaks[cell], (int)self->work->contrast.at[component->darkest]);
}

static void place_all(const sorter *self) {
    gfit_ink_workspace *work = self->work;
    for (int i = 0; i < work->component_count; i++) {
        self->owners[i] = self->outside;
        if (!work->components[i].kept) continue;
        const gfit_box box = work->components[i].box;
        const int table = gfit_tables_find(self->tables, (float)(box.left + box.right) / 2,
                                           (float)(box.top + box.bottom) / 2);
        if (table >= 0) place_in(self, table, i);
    }
    size_t counts[GFIT_LEVELS] = {0};
    for (int cell = 0; cell < self->outside; cell++)
        counts[gfit_min(self->peaks[cell], GFIT_LEVELS - 1)] += self->peaks[cell] > 0;
    const float least = FAINTEST * (float)gfit_histogram_quantile(counts, GFIT_LEVELS, 0.75);
    for (int i = 0; i < work->component_count; i++)
        if (self->owners[i] != self->outside && (float)self->peaks[self->owners[i]] <= least)
            work->components[i].kept = false;
}

/* A counting sort. */
static void list_by_cell(const sorter *self, gfit_contents *out) {
    const gfit_ink_workspace *work = self->work;
    for (int i = 0; i < work->component_count; i++)
        out->starts[self->owners[i]] += work->components[i].kept;
    for (int cell = 0; cell <= out->cells; cell++) out->starts[cell + 1] += out->starts[cell];
    for (int i = work->component_count - 1; i >= 0; i--)
        if (work->components[i].kept) out->components[--out->starts[self->owners[i]]] = i;
}

bool gfit_find_contents(gfit_ink_workspace *work, const gfit_tables *tables, gfit_contents *out) {
    *out = (gfit_contents){0};
    for (int i = 0; i < tables->count; i++) out->cells += gfit_table_cells(&tables->at[i]);
    /* The workspace's queue is idle, and has a place for every pixel. */
    const sorter self = {work,        tables,
                         work->queue, calloc((size_t)out->cells + 1, sizeof(int)),
                         out->cells,  work->component_count};
    if (!self.peaks) return false;
    place_all(&self);
    free(self.peaks);
    out->starts = calloc((size_t)out->cells + 2, sizeof *out->starts);
    out->components = calloc((size_t)work->component_count + 1, sizeof *out->components);
    if (!out->starts || !out->components) return false;
    list_by_cell(&self, out);
    return true;
}

void gfit_contents_free(gfit_contents *contents) {
    free(contents->starts);
    free(contents->components);
    *contents = (gfit_contents){0};
}
