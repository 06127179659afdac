#include "data/closeup.h"

#include "data/marks.h"
#include "data/ruling.h"

#include <math.h>

enum { MOST_BLURS = 8 };

/* Room round the sighted mark for the glyph's other strokes, in extents of that mark. */
static const float SURROUNDINGS = 1.5F;
/* The window must not fit into a junction or a filled loop either. In stroke widths; a drawing has
 * no shadows to mistake for ink, and gets twice as much. */
static const float WINDOW_WIDTHS = 3.5F;
/* Grain is blurred with a deviation of this share of the stroke width. */
static const float BLUR_WIDTHS = 0.18F;
/* The most that contrast is corrected for shade, and a level too dark to tell the light by. */
static const float DEEPEST_SHADE = 3, BLACK_LEVEL = 32;
/* Grey levels by which a drawing's paper may vary, as compression leaves it. */
static const float FLAT_RANGE = 8;
/* A stroke ends where its contrast falls to this share of the usual. */
static const float STROKE_LEVEL = 0.4F;
/* A dry pen skips for up to twice this share of the glyph's extent. */
static const float SKIP_REACH = 0.015F;

static gfit_box surroundings(const gfit_raster *raster, gfit_box sighted) {
    const gfit_box whole = gfit_raster_box(raster);
    if (gfit_box_extent(whole) <= GFIT_EASEL_SIDE) return whole;
    const int margin = (int)(SURROUNDINGS * (float)gfit_box_extent(sighted));
    return gfit_box_grow(sighted, gfit_greater(margin, GFIT_EASEL_SIDE / 4), raster->width,
                         raster->height);
}

static gfit_box on_easel(const gfit_easel *easel, gfit_box region, gfit_box box) {
    const int block = easel->block;
    const gfit_box reduced = {(box.left - region.left) / block, (box.top - region.top) / block,
                              gfit_blocks(box.right - region.left, block),
                              gfit_blocks(box.bottom - region.top, block)};
    return gfit_box_grow(reduced, 0, easel->grey.width, easel->grey.height);
}

/* The sides that the glyph keeps clear of. */
static unsigned free_sides(const gfit_plane *plane, gfit_box box) {
    return (box.left > 0 ? GFIT_LEFT : 0) | (box.right < plane->width ? GFIT_RIGHT : 0) |
           (box.top > 0 ? GFIT_TOP : 0) | (box.bottom < plane->height ? GFIT_BOTTOM : 0);
}

/* Ink and paper both take a share of the light, so in shade there is less contrast between them.
 * This brings it to what it would be in the middle of the box. */
static void even_out_shade(gfit_easel *easel, gfit_box box) {
    const gfit_plane *paper = &easel->paper;
    const float *row = gfit_plane_row(paper, (box.top + box.bottom) / 2);
    const float usual = fabsf(row[(box.left + box.right) / 2]) + BLACK_LEVEL;
    const int area = gfit_plane_area(paper);
    for (int i = 0; i < area; i++) {
        const float gain = usual / (fabsf(paper->at[i]) + BLACK_LEVEL);
        easel->contrast.at[i] *= gfit_clamp(gain, 1 / DEEPEST_SHADE, DEEPEST_SHADE);
        easel->grey.at[i] = paper->at[i] - easel->contrast.at[i];
    }
}

static void lift_ink(gfit_easel *easel, gfit_box box, int window, gfit_closeup *view) {
    gfit_plane *grey = &easel->grey;
    const unsigned sides = free_sides(grey, box);
    gfit_easel_lift_ink(easel, (gfit_window){2 * window, 2 * window, sides});
    view->grain = gfit_measure_grain_near(&easel->contrast, box, view->pen, &easel->spare);
    const gfit_box near = gfit_box_grow(box, (int)view->pen + 1, grey->width, grey->height);
    const gfit_range paper = gfit_plane_range(&easel->paper, near);
    view->flat = view->grain.median == 0 && view->grain.deviation == 0 &&
                 paper.highest - paper.lowest < FLAT_RANGE;
    if (view->flat) return;

    const float deviation = BLUR_WIDTHS * view->pen;
    const int blurs = gfit_lesser(1 + (int)(2 * deviation * deviation), MOST_BLURS);
    for (int i = 0; i < blurs && gfit_can_spare_detail(grey); i++)
        gfit_plane_blur(grey, &easel->spare);
    gfit_easel_lift_ink(easel, (gfit_window){window, window, sides});
    even_out_shade(easel, box);
    view->grain = gfit_measure_grain_near(&easel->contrast, box, view->pen, &easel->spare);
}

/* The mark with the most edge of those that reach into the box, or null. */
static const gfit_mark *find_again(const gfit_easel *easel, gfit_box box) {
    const gfit_mark *found = NULL;
    float best = 0;
    for (int i = 0; i < easel->mark_count; i++) {
        const gfit_mark *mark = &easel->marks[i];
        if (gfit_box_gap(mark->box, box) >= 0) continue;
        const gfit_box both = gfit_box_union(mark->box, box);
        const float fit = (float)gfit_box_extent(box) / (float)gfit_box_extent(both);
        const float score = fit * fit * gfit_mark_likelihood(easel, mark) * mark->falls;
        if (score <= best) continue;
        best = score;
        found = mark;
    }
    return found;
}

/* Cuts all the ink at one level, which the chief mark sets, and joins what is barely apart. */
static void cut_strokes(gfit_easel *easel, gfit_mark chief, gfit_closeup *view) {
    view->level = gfit_mark_contrast(&chief) - view->grain.median;
    view->pen = gfit_stroke_width(&chief);
    const float cut = gfit_higher(view->grain.median + STROKE_LEVEL * view->level,
                                  gfit_grain_ceiling(view->grain));
    const int area = gfit_plane_area(&easel->mask);
    for (int i = 0; i < area; i++) easel->mask.at[i] = easel->contrast.at[i] - cut;

    const int join = 1 + (int)gfit_lower(view->pen, SKIP_REACH * (float)gfit_box_extent(chief.box));
    gfit_plane_copy(&easel->mask, &easel->spare);
    gfit_plane_dilate(&easel->spare, join, join);
    gfit_label_marks(easel, &easel->spare);
    const int label = easel->labels[chief.darkest];
    view->chief = label ? &easel->marks[label - 1] : NULL;
}

gfit_closeup gfit_look_closer(gfit_easel *easel, const gfit_raster *raster,
                              const gfit_sighting *sighting, bool boxed) {
    gfit_closeup view = {.region = surroundings(raster, sighting->box)};
    const gfit_raster part = gfit_raster_crop(raster, view.region);
    gfit_easel_load(easel, &part);
    gfit_plane_mix(easel->colours, sighting->weights, raster->colours, &easel->grey);
    view.ruled = gfit_erase_ruling(easel, boxed);

    const gfit_box box = on_easel(easel, view.region, sighting->box);
    view.pen = view.sighted_pen = sighting->stroke_width / (float)easel->block;
    const int window = (int)(WINDOW_WIDTHS * view.pen);
    lift_ink(easel, box, gfit_greater(window, sighting->window / easel->block), &view);
    gfit_find_marks(easel, view.grain, (int)view.pen + 2);
    const gfit_mark *chief = find_again(easel, box);
    if (chief) cut_strokes(easel, *chief, &view);
    return view;
}
