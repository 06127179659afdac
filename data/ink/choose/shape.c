#include "data/ink/choose/shape.h"

#include "data/ink/threshold.h"

#include <math.h>
#include <stdlib.h>

/* Shares of the picture's side: the length of a frame, or of a line along a side. */
static const float LONG = 0.7F, SHORT = 0.25F;

/* Ink has this many deviations of noise more contrast than paper, on average. */
static const float LEAST_DEVIATIONS = 4;
/* Enough in any case, since in a small picture shadows and soft edges pass for heavy noise. */
static const float AMPLE_CONTRAST = 48;
/* Noise makes small components by chance, so they need this many more, over sqrt(area). */
static const float CHANCE_DEVIATIONS = 10;
/* A page fills this share of its box, though it is turned a little and has a glyph taken out. */
static const float SLAB_FILL = 0.65F, SLAB_WEIGHT = 0.15F;
/* Shading is broad, or leans on the border, so such a component needs up to this much more
 * contrast: all of it if its strokes are BROAD, as a share of the picture. A picture of low
 * contrast is asked for a quarter of its range at most. */
static const float SHADING_CONTRAST = 20, BROAD = 0.12F;
/* A stroke has a true edge on both sides; the corner of a page or of a shadow has one. */
static const float LEAST_TRUE_EDGE = 0.7F;

/* A component this many times as long as its strokes are wide is clearly no blob. */
static const float STROKE_SLENDERNESS = 8;
/* The score halves when this share of a component's edge is on the border. */
static const float LEANING_SHARE = 0.08F;
/* Low enough to lose to any glyph, though a tightly cropped L or O can still be found. */
static const float UNLIKELY_WEIGHT = 0.03F;

static float leaning(const gfit_component *component) {
    return (float)component->border /
           (LEANING_SHARE * (float)(component->outline + component->border));
}

bool gfit_runs_along_side(const gfit_ink_workspace *work, const gfit_component *component,
                          float length, float margin) {
    const gfit_box box = component->box;
    const float width = (float)work->mask.width, height = (float)work->mask.height;
    return ((float)gfit_box_width(box) >= length * width &&
            gfit_min((float)box.bottom, height - (float)box.top) <= margin * height) ||
           ((float)gfit_box_height(box) >= length * height &&
            gfit_min((float)box.right, width - (float)box.left) <= margin * width);
}

/* A long line may slant, and so reach further in. */
bool gfit_is_edge_line(const gfit_ink_workspace *work, const gfit_component *component) {
    return gfit_runs_along_side(work, component, LONG, 2 * GFIT_MARGIN) ||
           gfit_runs_along_side(work, component, SHORT, GFIT_MARGIN);
}

bool gfit_is_frame(const gfit_ink_workspace *work, const gfit_component *component) {
    const float nearly_all = 0.95F;
    return (float)component->in_margin >= nearly_all * (float)component->area &&
           (float)gfit_box_width(component->box) >= LONG * (float)work->mask.width &&
           (float)gfit_box_height(component->box) >= LONG * (float)work->mask.height;
}

bool gfit_is_tight(const gfit_ink_workspace *work, const gfit_component *component) {
    return gfit_box_width(component->box) == work->mask.width ||
           gfit_box_height(component->box) == work->mask.height;
}

bool gfit_is_slab(const gfit_ink_workspace *work, const gfit_component *component) {
    const int width = gfit_box_width(component->box), height = gfit_box_height(component->box);
    const bool large = 3 * width > work->mask.width && 3 * height > work->mask.height;
    const bool stout = 2 * gfit_min(width, height) > gfit_max(width, height);
    return large && stout && !component->border &&
           (float)component->area > SLAB_FILL * (float)(width * height);
}

static bool is_centred(int from, int to, int side) {
    return (float)abs(from - (side - to)) <= 2 * GFIT_MARGIN * (float)side;
}

/* Whether the picture is a tight crop of the component. */
static bool fills(const gfit_ink_workspace *work, const gfit_component *component) {
    const gfit_box box = component->box;
    return gfit_is_tight(work, component) && is_centred(box.left, box.right, work->mask.width) &&
           is_centred(box.top, box.bottom, work->mask.height);
}

bool gfit_has_true_edge(const gfit_component *component) {
    return component->steps > gfit_max(LEAST_TRUE_EDGE * component->falls, 0);
}

bool gfit_intrudes(const gfit_ink_workspace *work, const gfit_component *component) {
    const int width = work->mask.width, height = work->mask.height;
    const bool slim = 2 * gfit_min(width, height) < gfit_max(width, height);
    if (slim && gfit_is_tight(work, component)) return false;
    if (fills(work, component)) return component->border > component->outline;
    return 2 * component->border > component->outline;
}

float gfit_component_likelihood(const gfit_ink_workspace *work, const gfit_component *component) {
    /* A ribbon k times as long as it is wide has edge^2 / (4 area) = k + 2 + 1 / k. */
    const float edge = (float)(component->outline + component->border);
    const float slenderness = edge * edge / (4 * (float)component->area) - 3;
    float likelihood = gfit_min(slenderness / STROKE_SLENDERNESS, 1);
    likelihood /= 1 + leaning(component) * (fills(work, component) ? 1 : leaning(component));
    if (gfit_is_edge_line(work, component) || gfit_is_frame(work, component))
        likelihood *= UNLIKELY_WEIGHT;
    return gfit_is_slab(work, component) ? SLAB_WEIGHT * likelihood : likelihood;
}

static float least_contrast(const gfit_ink_workspace *work, const gfit_component *component,
                            gfit_noise noise, float range) {
    const float side = (float)gfit_plane_extent(&work->mask);
    const float shady = gfit_max(gfit_stroke_width(component) / (BROAD * side), leaning(component));
    const float deviations = LEAST_DEVIATIONS + CHANCE_DEVIATIONS / sqrtf((float)component->area);
    return gfit_max(GFIT_LEAST_CONTRAST +
                        gfit_min(SHADING_CONTRAST, range / 4) * gfit_min(shady, 1),
                    gfit_min(deviations * gfit_max(noise.deviation, 1), AMPLE_CONTRAST));
}

float gfit_component_score(const gfit_ink_workspace *work, const gfit_component *component,
                           gfit_noise noise, float range) {
    const float contrast = gfit_component_contrast(component) - noise.median;
    if (contrast < least_contrast(work, component, noise, range)) return 0;
    if (!gfit_has_true_edge(component) || gfit_intrudes(work, component)) return 0;
    return gfit_component_likelihood(work, component) * component->steps * sqrtf(contrast);
}
