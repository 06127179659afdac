#include "data/gather.h"

#include "data/marks.h"

#include <math.h>

/* A mark is a stroke if it has this share of the chief mark's mass, or of its extent. */
static const float STROKE_MASS = 0.15F, STROKE_EXTENT = 0.25F;
/* A pen leaves no dot smaller than this share of its width squared. */
static const float SMALLEST_DOT = 0.35F;
/* Writing that shows through from the back has less than this share of the ink's contrast. */
static const float FAINTEST = 0.5F;

/* A mark on ground this much darker than the page is on the desk. Such a mark, or one in a photo's
 * margin, is a stroke only if it is this near, in extents of the glyph. */
static const float DESK_LEVEL = 0.6F, CLOSE_REACH = 0.2F;
/* In a drawing, only a line this long and this near a side is not a stroke. */
static const float DRAWN_LINE_LENGTH = 0.7F, DRAWN_LINE_MARGIN = 0.11F;

/* What paper can be trusted with. */
typedef struct {
    float stroke_reach, dot_reach; /* the widest gaps, in extents of the glyph so far */
    int most_dots;                 /* more loose dots than this are dirt */
} tolerance;

static const tolerance PHOTO = {0.8F, 0.6F, 4}, DRAWING = {1.5F, 1, 8};

typedef struct {
    const gfit_easel *easel;
    const gfit_mark *chief;
    bool flat;
    tolerance allowed;
    gfit_box box;       /* of the marks kept so far */
    float smallest_dot; /* an area */
} gathering;

static bool is_within(const gathering *glyph, const gfit_mark *mark, float reach) {
    return (float)gfit_box_gap(glyph->box, mark->box) <= reach * (float)gfit_box_extent(glyph->box);
}

static bool is_stroke(const gathering *glyph, const gfit_mark *mark) {
    const float extent = (float)gfit_box_extent(mark->box);
    return mark->mass >= STROKE_MASS * glyph->chief->mass ||
           extent >= STROKE_EXTENT * (float)gfit_box_extent(glyph->chief->box);
}

/* On flat paper, that includes a gap in something lighter, which is no darker than the paper. */
static bool is_faint(const gathering *glyph, const gfit_mark *mark) {
    const gfit_easel *easel = glyph->easel;
    const float least = FAINTEST * gfit_mark_contrast(glyph->chief);
    const float below_paper =
        easel->paper.at[glyph->chief->darkest] - easel->grey.at[mark->darkest];
    return gfit_mark_contrast(mark) < least || (glyph->flat && below_paper < least);
}

/* A line along a side, or something that comes in from outside: a desk, a finger, a neighbour. */
static bool is_foreign(const gathering *glyph, const gfit_mark *mark) {
    const gfit_easel *easel = glyph->easel;
    if (gfit_is_frame(easel, mark) || !gfit_has_true_edge(mark)) return true;
    if (gfit_is_tight(easel, glyph->chief)) return false;
    const float paper = fabsf(easel->paper.at[mark->darkest]);
    const bool on_desk = paper < DESK_LEVEL * fabsf(easel->paper.at[glyph->chief->darkest]);
    const bool off_page =
        (on_desk || mark->in_margin == mark->area) && !is_within(glyph, mark, CLOSE_REACH);
    if (!glyph->flat) return mark->border > 0 || off_page || gfit_is_edge_line(easel, mark);
    /* Nothing comes into a drawing from outside, and its strokes may run off the canvas. */
    const bool ruled = gfit_runs_along_side(easel, mark, DRAWN_LINE_LENGTH, DRAWN_LINE_MARGIN);
    const bool leans = 2 * mark->border > mark->outline && is_stroke(glyph, mark);
    return ruled || leans || (mark->border > 0 && !is_within(glyph, mark, PHOTO.dot_reach));
}

static bool belongs(const gathering *glyph, const gfit_mark *mark) {
    if (is_faint(glyph, mark) || is_foreign(glyph, mark)) return false;
    if ((float)mark->area < glyph->smallest_dot) return false;
    const tolerance *allowed = &glyph->allowed;
    return is_within(glyph, mark,
                     is_stroke(glyph, mark) ? allowed->stroke_reach : allowed->dot_reach);
}

/* Dots that are many, or too far away to belong, show how large this paper's specks are. */
static float largest_speck(const gathering *glyph) {
    int dots = 0, largest = 0, largest_far = 0;
    for (int i = 0; i < glyph->easel->mark_count; i++) {
        const gfit_mark *mark = &glyph->easel->marks[i];
        if (is_stroke(glyph, mark) || is_faint(glyph, mark) || mark->border > 0) continue;
        dots++;
        largest = gfit_greater(largest, mark->area);
        if (!is_within(glyph, mark, glyph->allowed.stroke_reach))
            largest_far = gfit_greater(largest_far, mark->area);
    }
    return (float)(dots > glyph->allowed.most_dots ? largest : largest_far);
}

gfit_box gfit_gather(gfit_easel *easel, gfit_mark *chief, bool flat) {
    gathering glyph = {easel, chief, flat, flat ? DRAWING : PHOTO, chief->box, 0};
    const float pen = gfit_stroke_width(chief);
    glyph.smallest_dot = gfit_higher(SMALLEST_DOT * pen * pen, largest_speck(&glyph) + 1);
    chief->kept = true;
    for (bool grown = true; grown;) {
        grown = false;
        for (int i = 0; i < easel->mark_count; i++) {
            gfit_mark *mark = &easel->marks[i];
            if (mark->kept || !belongs(&glyph, mark)) continue;
            mark->kept = grown = true;
            glyph.box = gfit_box_union(glyph.box, mark->box);
        }
    }
    return glyph.box;
}
