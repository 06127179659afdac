/* Bodies are linked to their near neighbours, the skew is refined from those words, and they are
 * linked across any gap. Then the fragments are shared out. */
#include "read/page/text_line.h"

#include "base/error.h"
#include "read/page/skew.h"
#include "read/quantile.h"

#include <math.h>
#include <stdlib.h>

/* The widest gap, in heights, between bodies that are linked before the skew is refined. */
static const float NEAR = 2.5F;
/* A line of so few bodies is dirt if it is lower than this share of the page's writing. So is one
 * that the picture's border cuts down to the second share. */
enum { FEW_BODIES = 2 };
static const float DIRT_HEIGHT = 0.35F, CUT_HEIGHT = 0.75F;

typedef struct {
    int group;
    float level, height, left, right;
} run;

typedef struct {
    const gfit_ink_workspace *work;
    gfit_grouping grouping;
    gfit_weighted *heights; /* room for one a blob */
    run *runs;              /* the same */
    size_t run_count;
    float height, slope; /* the page's */
} finder;

static void make_blobs(finder *f, gfit_line_search search, size_t candidates) {
    const int extent = gfit_plane_extent(&f->work->mask);
    size_t bodies = 0;
    for (size_t k = 0; k < candidates; k++) {
        const int index = search.components ? search.components[k] : (int)k;
        const gfit_component *component = &f->work->components[index];
        if (!component->kept) continue;
        const gfit_box box = component->box;
        const gfit_blob blob = {.component = index,
                                .x = (float)(box.left + box.right) / 2,
                                .y = (float)(box.top + box.bottom) / 2,
                                .width = (float)gfit_box_width(box),
                                .height = (float)gfit_box_height(box),
                                .mass = component->mass,
                                .is_body = gfit_is_body(component, extent)};
        f->grouping.blobs[f->grouping.count++] = blob;
        if (blob.is_body) f->heights[bodies++] = (gfit_weighted){blob.height, blob.mass};
    }
    f->height = gfit_weighted_quantile(f->heights, bodies, 0.5F);
    for (gfit_blob *own = f->grouping.blobs; own < f->grouping.blobs + f->grouping.count; own++)
        if (own->is_body) own->weight = powf(gfit_min(own->height / f->height, 1), 3);
}

static bool group_blobs(finder *f) {
    gfit_grouping *grouping = &f->grouping;
    f->slope = gfit_level_blobs(grouping, f->height);
    if (isnan(f->slope)) return false;
    for (int i = 0; i < grouping->count; i++) {
        grouping->groups[i].first = -1;
        gfit_group_add(grouping, i, i);
    }
    if (!gfit_link_bodies(grouping, NEAR)) return false;
    gfit_level_groups(grouping, f->height);
    if (!gfit_link_bodies(grouping, INFINITY)) return false;
    gfit_absorb_fragments(grouping);
    return true;
}

static bool is_cut_off(const finder *f, const gfit_blob *blob) {
    const gfit_box box = f->work->components[blob->component].box;
    return box.top == 0 || box.bottom == f->work->mask.height;
}

static int heaviest_group(const gfit_grouping *grouping) {
    int best = -1;
    for (int g = 0; g < grouping->count; g++)
        if (grouping->groups[g].bodies &&
            (best < 0 || grouping->groups[g].mass > grouping->groups[best].mass))
            best = g;
    return best;
}

/* Of other ink, only what is well off the line, and small or cut off, is left out. */
static void keep_one_line(finder *f) {
    gfit_grouping *grouping = &f->grouping;
    const int line = heaviest_group(grouping);
    for (int i = 0; i < grouping->count; i++) {
        gfit_blob *blob = &grouping->blobs[i];
        if (blob->group == line) continue;
        grouping->groups[blob->group] = (gfit_blob_group){.first = -1};
        const gfit_band band = gfit_band_near(grouping, line, blob);
        if (fabsf(blob->level - band.level) < band.height ||
            (blob->height > CUT_HEIGHT * band.height && !is_cut_off(f, blob)))
            gfit_group_add(grouping, line, i);
    }
}

static void offer_run(finder *f, int group) {
    const gfit_blob_group *own = &f->grouping.groups[group];
    run found = {group, .left = INFINITY};
    size_t bodies = 0;
    float mass = 0, cut_off = 0;
    for (int i = own->first; i >= 0; i = f->grouping.blobs[i].next) {
        const gfit_blob *blob = &f->grouping.blobs[i];
        if (!blob->is_body) continue;
        f->heights[bodies++] = (gfit_weighted){blob->height, blob->mass};
        mass += blob->mass;
        cut_off += is_cut_off(f, blob) ? blob->mass : 0;
        found.level += blob->mass * blob->level;
        found.left = gfit_min(found.left, blob->x);
        found.right = gfit_max(found.right, blob->x);
    }
    found.level /= mass;
    found.height = gfit_weighted_quantile(f->heights, bodies, 0.5F);
    if (own->bodies <= FEW_BODIES && found.height < DIRT_HEIGHT * f->height) return;
    if (2 * cut_off > mass && found.height < CUT_HEIGHT * f->height) return;
    f->runs[f->run_count++] = found;
}

static int by_level(const void *left, const void *right) {
    const run *a = left, *b = right;
    return a->level != b->level ? (a->level > b->level) - (a->level < b->level)
                                : a->group - b->group;
}

static int by_left(const void *left, const void *right) {
    const run *a = left, *b = right;
    return a->left != b->left ? (a->left > b->left) - (a->left < b->left) : a->group - b->group;
}

/* Whether a run is level with each of the `count` before it. Several lines beside one tall thing
 * are not level with one another. */
static bool is_beside(const run *next, size_t count) {
    for (const run *other = next - count; other < next; other++)
        if (next->level - other->level > gfit_max(next->height, other->height) / 2) return false;
    return true;
}

static void list_lines(finder *f, gfit_text_lines *lines) {
    qsort(f->runs, f->run_count, sizeof *f->runs, by_level);
    int *next = lines->components;
    for (size_t first = 0, end; first < f->run_count; first = end) {
        for (end = first + 1; end < f->run_count && is_beside(&f->runs[end], end - first);) end++;
        qsort(f->runs + first, end - first, sizeof *f->runs, by_left);
        for (size_t k = first; k < end; k++) {
            const run *own = &f->runs[k];
            gfit_text_line *line = &lines->at[lines->count++];
            const float slope = gfit_group_slope(&f->grouping, own->group, own->height, f->slope);
            *line = (gfit_text_line){next, 0, atanf(slope), own->height, k > first, 0};
            for (int i = f->grouping.groups[own->group].first; i >= 0;
                 i = f->grouping.blobs[i].next)
                next[line->count++] = f->grouping.blobs[i].component;
            next += line->count;
        }
    }
}

static bool find_lines(finder *f, gfit_line_search search, size_t candidates,
                       gfit_text_lines *lines) {
    make_blobs(f, search, candidates);
    if (f->height == 0) return true;
    if (!group_blobs(f)) return false;
    if (search.one_line) keep_one_line(f);
    for (int g = 0; g < f->grouping.count; g++)
        if (f->grouping.groups[g].bodies) offer_run(f, g);
    list_lines(f, lines);
    return true;
}

gfit_status gfit_find_lines(const gfit_page_ink *page, gfit_line_search search,
                            gfit_text_lines *lines, gfit_error *error) {
    const size_t count = search.components ? search.count : (size_t)page->work->component_count;
    finder f = {.work = page->work,
                .grouping = {malloc((count + 1) * sizeof(gfit_blob)),
                             calloc(count + 1, sizeof(gfit_blob_group))},
                .heights = malloc((count + 1) * sizeof *f.heights),
                .runs = malloc((count + 1) * sizeof *f.runs)};
    *lines = (gfit_text_lines){.at = malloc((count + 1) * sizeof *lines->at),
                               .components = malloc((count + 1) * sizeof *lines->components)};
    const bool done = f.grouping.blobs && f.grouping.groups && f.heights && f.runs && lines->at &&
                      lines->components && find_lines(&f, search, count, lines);
    free(f.grouping.blobs);
    free(f.grouping.groups);
    free(f.heights);
    free(f.runs);
    return done ? GFIT_OK : gfit_fail_memory(error);
}

void gfit_text_lines_free(gfit_text_lines *lines) {
    free(lines->at);
    free(lines->components);
    *lines = (gfit_text_lines){0};
}
