#include "data/ink/choose/refine.h"

#include "data/ink/choose/ruling.h"
#include "data/ink/choose/shape.h"
#include "data/ink/flatten.h"
#include "data/ink/threshold.h"

#include <math.h>

enum { MOST_BLURS = 8 };

/* Room round the detected component for the glyph's other strokes, in extents of that component. */
static const float SURROUNDINGS = 1.5F;
/* The window must not fit into a junction or a filled loop either. In stroke widths; a drawing has
 * no shadows to mistake for ink, and gets twice as much. */
static const float WINDOW_WIDTHS = 3.5F;
/* Noise is blurred with a deviation of this share of the stroke width. */
static const float BLUR_WIDTHS = 0.18F;
/* The most that contrast is corrected for shade, and a level too dark to tell the light by. */
static const float DEEPEST_SHADE = 3, BLACK_LEVEL = 32;
/* Grey levels by which a drawing's paper may vary, as compression leaves it. */
static const float FLAT_RANGE = 8;
/* A stroke ends where its contrast falls to this share of the usual. */
static const float STROKE_LEVEL = 0.4F;
/* A dry pen skips for up to twice this share of the glyph's extent. */
static const float SKIP_REACH = 0.015F;

static gfit_box surroundings(const gfit_raster *raster, gfit_box detected) {
    const gfit_box whole = gfit_raster_box(raster);
    if (gfit_box_extent(whole) <= GFIT_WORKING_SIDE) return whole;
    const int margin = (int)(SURROUNDINGS * (float)gfit_box_extent(detected));
    return gfit_box_grow(detected, gfit_max(margin, GFIT_WORKING_SIDE / 4), raster->width,
                         raster->height);
}

static gfit_box in_working_copy(const gfit_ink_workspace *work, gfit_box region, gfit_box box) {
    const int block = work->block;
    const gfit_box reduced = {(box.left - region.left) / block, (box.top - region.top) / block,
                              gfit_blocks(box.right - region.left, block),
                              gfit_blocks(box.bottom - region.top, block)};
    return gfit_box_grow(reduced, 0, work->grey.width, work->grey.height);
}

/* The sides that the glyph keeps clear of. */
static unsigned free_sides(const gfit_plane *plane, gfit_box box) {
    return (box.left > 0 ? GFIT_LEFT : 0) | (box.right < plane->width ? GFIT_RIGHT : 0) |
           (box.top > 0 ? GFIT_TOP : 0) | (box.bottom < plane->height ? GFIT_BOTTOM : 0);
}

/* Ink and paper both take a share of the light, so in shade there is less contrast between them.
 * This brings it to what it would be in the middle of the box. */
static void even_out_shade(gfit_ink_workspace *work, gfit_box box) {
    const gfit_plane *paper = &work->paper;
    const float *row = gfit_plane_row(paper, (box.top + box.bottom) / 2);
    const float usual = fabsf(row[(box.left + box.right) / 2]) + BLACK_LEVEL;
    const int area = gfit_plane_area(paper);
    for (int i = 0; i < area; i++) {
        const float gain = usual / (fabsf(paper->at[i]) + BLACK_LEVEL);
        work->contrast.at[i] *= gfit_clamp(gain, 1 / DEEPEST_SHADE, DEEPEST_SHADE);
        work->grey.at[i] = paper->at[i] - work->contrast.at[i];
    }
}

static void flatten_for_pen(gfit_ink_workspace *work, gfit_box box, int window, gfit_detail *view) {
    gfit_plane *grey = &work->grey;
    const unsigned sides = free_sides(grey, box);
    gfit_flatten(&work->grey, (gfit_window){2 * window, 2 * window, sides}, &work->paper,
                 &work->contrast);
    view->noise = gfit_measure_noise_near(&work->contrast, box, view->pen, &work->spare);
    const gfit_box near = gfit_box_grow(box, (int)view->pen + 1, grey->width, grey->height);
    const gfit_range paper = gfit_plane_range(&work->paper, near);
    view->flat = view->noise.median == 0 && view->noise.deviation == 0 &&
                 paper.highest - paper.lowest < FLAT_RANGE;
    if (view->flat) return;

    const float deviation = BLUR_WIDTHS * view->pen;
    const int blurs = gfit_min(1 + (int)(2 * deviation * deviation), MOST_BLURS);
    for (int i = 0; i < blurs && gfit_can_spare_detail(grey); i++)
        gfit_plane_blur(grey, &work->spare);
    gfit_flatten(&work->grey, (gfit_window){window, window, sides}, &work->paper, &work->contrast);
    even_out_shade(work, box);
    view->noise = gfit_measure_noise_near(&work->contrast, box, view->pen, &work->spare);
}

/* The component with the most edge of those that reach into the box, or null. */
static const gfit_component *find_again(const gfit_ink_workspace *work, gfit_box box) {
    const gfit_component *found = NULL;
    float best = 0;
    for (int i = 0; i < work->component_count; i++) {
        const gfit_component *component = &work->components[i];
        if (gfit_box_gap(component->box, box) >= 0) continue;
        const gfit_box both = gfit_box_union(component->box, box);
        const float fit = (float)gfit_box_extent(box) / (float)gfit_box_extent(both);
        const float score =
            fit * fit * gfit_component_likelihood(work, component) * component->falls;
        if (score <= best) continue;
        best = score;
        found = component;
    }
    return found;
}

/* Cuts all the ink at one level, set by the primary component, and joins what is barely apart. */
static void threshold_evenly(gfit_ink_workspace *work, gfit_component primary, gfit_detail *view) {
    view->level = gfit_component_contrast(&primary) - view->noise.median;
    view->pen = gfit_stroke_width(&primary);
    const float cut =
        gfit_max(view->noise.median + STROKE_LEVEL * view->level, gfit_noise_ceiling(view->noise));
    gfit_threshold(&work->contrast, cut, &work->mask);

    const int join = 1 + (int)gfit_min(view->pen, SKIP_REACH * (float)gfit_box_extent(primary.box));
    gfit_plane_copy(&work->mask, &work->spare);
    gfit_plane_dilate(&work->spare, join, join);
    gfit_find_components(work, &work->spare);
    const int label = work->labels[primary.darkest];
    view->primary = label ? &work->components[label - 1] : NULL;
}

gfit_detail gfit_refine(gfit_ink_workspace *work, const gfit_raster *raster,
                        const gfit_detection *detection, bool boxed) {
    gfit_detail view = {.region = surroundings(raster, detection->box)};
    const gfit_raster part = gfit_raster_crop(raster, view.region);
    gfit_ink_workspace_load(work, &part);
    gfit_plane_mix(work->colours, detection->weights, raster->colours, &work->grey);
    view.ruled = gfit_erase_ruling(work, boxed);

    const gfit_box box = in_working_copy(work, view.region, detection->box);
    view.pen = view.detected_pen = detection->stroke_width / (float)work->block;
    const int window = (int)(WINDOW_WIDTHS * view.pen);
    flatten_for_pen(work, box, gfit_max(window, detection->window / work->block), &view);
    gfit_threshold_locally(&work->contrast, view.noise, (int)view.pen + 2, &work->mask);
    gfit_find_components(work, &work->mask);
    const gfit_component *primary = find_again(work, box);
    if (primary) threshold_evenly(work, *primary, &view);
    return view;
}
