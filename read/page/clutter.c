#include "read/page/clutter.h"

#include "data/image/histogram.h"
#include "data/table/erase.h"
#include "data/table/trace.h"
#include "read/page/groups.h"
#include "read/quantile.h"

#include <math.h>
#include <stdlib.h>

/* The page's large writing is what this share of its ink is no taller than. */
static const float LARGE_SHARE = 0.8F;
/* A rule is this many such heights long, by its axis, and this share of the page. One that crosses
 * most of the picture may be shorter. */
static const float RULE_HEIGHTS[GFIT_AXES] = {4, 3}, RULE_SHARE = 0.08F;
static const float CROSSING_HEIGHTS[GFIT_AXES] = {1.6F, 2}, CROSSING_SHARE = 0.75F;
/* It strays from its chord by at most this many pixels, plus this share of its length. */
static const float WOBBLE = 0.35F, BEND = 0.004F;
/* One that has less than this share of a stroke's contrast is left to the threshold. */
static const float FAINTEST_RULE = 0.25F;
/* An opening finds level rules that are this many heights long. It falls short of their contrast by
 * this factor, and strokes are joined again across this many stroke widths. */
static const float OPENING_HEIGHTS = 3, OVERSHOOT = 1.2F, BRIDGE_WIDTHS = 1.5F;
/* No glyph is this many such heights tall, unless it is as compact as large writing. */
static const float GIANT_HEIGHTS = 4, GIANT_WIDTHS = 60;

/* A ground is not the page if it has less than the first share of its light. With less than the
 * second, it is not if it is of another colour or is rough, as a shadow would not be. */
static const float DEEPEST_SHADOW = 0.22F, LIGHTEST_DESK = 0.8F;
static const float OTHER_TINT = 0.07F, ROUGHNESS = 0.12F;
/* To within this share of a component's contrast, the desk beside its rim is even and as dark. */
static const float RIM_CONTRAST = 0.25F;

/* The paper round a component. Its tint is the shares of red and of blue in its colour. */
typedef struct {
    float light, tint[2];
    float roughness; /* the median contrast */
} ground;

static ground ground_in(const gfit_ink_workspace *work, int colours, gfit_box box) {
    enum { SAMPLES = 12 };
    size_t counts[GFIT_LEVELS] = {0};
    float sums[3] = {0}, total = 0;
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        const size_t x = box.left + gfit_evenly(i % SAMPLES, SAMPLES, (size_t)gfit_box_width(box));
        const size_t y = box.top + gfit_evenly(i / SAMPLES, SAMPLES, (size_t)gfit_box_height(box));
        const size_t at = y * (size_t)work->mask.width + x;
        counts[(int)gfit_clamp(work->contrast.at[at], 0, GFIT_LEVELS - 1)]++;
        const float weight = work->labels[at] ? 0.01F : 1;
        for (int c = 0; c < 3; c++) sums[c] += weight * (work->colours[c % colours].at[at] + 1);
        total += weight;
    }
    const float all = sums[0] + sums[1] + sums[2];
    return (ground){all / (3 * total),
                    {sums[0] / all, sums[2] / all},
                    (float)gfit_histogram_quantile(counts, GFIT_LEVELS, 0.5)};
}

/* That of the lightest of the tiles about the picture's middle. */
static ground page_ground(const gfit_ink_workspace *work, int colours) {
    enum { TILES = 5 };
    const int width = work->mask.width, height = work->mask.height;
    ground best = {0};
    for (int row = 1; row < TILES - 1; row++)
        for (int column = 1; column < TILES - 1; column++) {
            const gfit_box tile = {column * width / TILES, row * height / TILES,
                                   (column + 1) * width / TILES, (row + 1) * height / TILES};
            const ground own = ground_in(work, colours, gfit_box_grow(tile, 1, width, height));
            if (own.light > best.light) best = own;
        }
    return best;
}

/* A stroke is darker than the paper on all its sides, and the rim of the desk is not. */
static bool is_rim(const gfit_ink_workspace *work, int colours, const gfit_component *component) {
    enum { FLANK = 4 };
    const gfit_box in = component->box;
    const gfit_box out = gfit_box_grow(in, FLANK, work->mask.width, work->mask.height);
    const gfit_box flanks[] = {{out.left, in.top, in.left, in.bottom},
                               {in.right, in.top, out.right, in.bottom},
                               {in.left, out.top, in.right, in.top},
                               {in.left, in.bottom, in.right, out.bottom}};
    const float own = work->colours[colours / 2].at[component->darkest];
    for (int side = 0; side < 4; side++) {
        if (gfit_box_width(flanks[side]) < FLANK || gfit_box_height(flanks[side]) < FLANK) continue;
        const ground flank = ground_in(work, colours, flanks[side]);
        const float tolerance = RIM_CONTRAST * gfit_component_contrast(component);
        if (flank.light < own + tolerance && flank.roughness < tolerance) return true;
    }
    return false;
}

static bool is_on_desk(const gfit_ink_workspace *work, int colours, ground page,
                       const gfit_component *component) {
    const int margin = 8 + gfit_min(gfit_box_extent(component->box) / 2, 16);
    const ground own = ground_in(
        work, colours, gfit_box_grow(component->box, margin, work->mask.width, work->mask.height));
    if (own.light > LIGHTEST_DESK * page.light) return false;
    return own.light < DEEPEST_SHADOW * page.light ||
           hypotf(own.tint[0] - page.tint[0], own.tint[1] - page.tint[1]) > OTHER_TINT ||
           own.roughness > 2 * page.roughness + ROUGHNESS * gfit_component_contrast(component);
}

/* A sliver of desk, or a margin that the scanner left, has the picture's border for one side. */
static bool is_edge(const gfit_component *component) {
    return 5 * component->border > 2 * component->outline;
}

/* A tinted cell of a table is not the desk. */
static void threshold(gfit_page_ink *page, const gfit_tables *tables, int colours) {
    gfit_ink_workspace *work = page->work;
    gfit_page_threshold(page);
    const bool dark_ink = work->paper.at[0] > 0;
    const ground paper = page_ground(work, colours);
    for (int i = 0; i < work->component_count; i++) {
        gfit_component *component = &work->components[i];
        if (component->kept &&
            (is_edge(component) ||
             (dark_ink &&
              (is_on_desk(work, colours, paper, component) || is_rim(work, colours, component)) &&
              gfit_tables_find(tables, (float)component->box.left, (float)component->box.top) < 0)))
            component->kept = false;
    }
}

/* Each body counts by its ink, up to that of a glyph, so that ruling cannot outweigh the writing.
 * Returns NaN if memory runs out. */
static float large_height(const gfit_ink_workspace *work) {
    gfit_weighted *heights = malloc(((size_t)work->component_count + 1) * sizeof *heights);
    if (!heights) return NAN;
    size_t count = 0;
    for (int i = 0; i < work->component_count; i++) {
        const gfit_component *own = &work->components[i];
        const float pen = gfit_stroke_width(own), length = (float)own->area / pen;
        if (own->kept && gfit_is_body(own, gfit_plane_extent(&work->mask)))
            heights[count++] = (gfit_weighted){(float)gfit_box_height(own->box),
                                               own->mass * gfit_min(30 * pen / length, 1)};
    }
    const float height = gfit_weighted_quantile(heights, count, LARGE_SHARE);
    free(heights);
    return height;
}

static bool is_rule(const gfit_axis_view *view, int axis, const gfit_rule *rule, float height) {
    const float length = gfit_rule_length(rule), share = length / (float)view->length;
    if (rule->wobble > WOBBLE + BEND * length) return false;
    return (length > RULE_HEIGHTS[axis] * height && share > RULE_SHARE) ||
           (length > CROSSING_HEIGHTS[axis] * height && share > CROSSING_SHARE);
}

/* Returns how many were erased, or -1 if memory runs out. */
static int erase_rules(const gfit_plane *contrast, float height) {
    const float level = gfit_stroke_contrast(contrast, gfit_measure_noise(contrast));
    int erased = 0;
    bool done = true;
    for (int axis = 0; axis < GFIT_AXES && done; axis++) {
        const gfit_axis_view view = gfit_view_of(contrast, axis);
        if ((float)view.length < gfit_max(CROSSING_HEIGHTS[axis] * height, 4 * GFIT_STRIP))
            continue;
        gfit_rules rules;
        done = gfit_trace_rules(&view, &rules);
        for (int i = 0; done && i < rules.count; i++) {
            const gfit_rule *rule = &rules.at[i];
            if (!is_rule(&view, axis, rule, height) || rule->strength < FAINTEST_RULE * level)
                continue;
            /* One that crosses most of the picture is only hidden by writing elsewhere. */
            const bool crosses = gfit_rule_length(rule) > CROSSING_SHARE * (float)view.length;
            const float beyond = crosses ? (float)view.length : GFIT_STRIP;
            done = gfit_erase_rule(&view, 1, rule, gfit_rule_start(rule) - beyond,
                                   gfit_rule_end(rule) + beyond);
            erased++;
        }
        gfit_rules_free(&rules);
    }
    return done ? erased : -1;
}

/* A rule that is too blurred or too crowded to trace is what a level segment of its length fits
 * under: the grey opening. A stroke that shows on both sides of it is kept. Returns whether any
 * component was long enough to be looked at. */
static bool subtract_level_rules(gfit_page_ink *page, float height) {
    gfit_ink_workspace *work = page->work;
    gfit_plane *contrast = &work->contrast, *rules = &work->mask, *rest = &work->spare;
    const float length =
        gfit_min(OPENING_HEIGHTS * height, CROSSING_SHARE * (float)contrast->width);
    bool any = false;
    for (int i = 0; i < work->component_count; i++)
        any |= (float)gfit_box_width(work->components[i].box) > length;
    if (!any || length < CROSSING_HEIGHTS[GFIT_HORIZONTAL] * height) return false;
    gfit_plane_copy(contrast, rules);
    gfit_plane_negate(rules);
    gfit_plane_close(rules, (gfit_window){(int)length, 1, 0});
    gfit_plane_copy(contrast, rest);
    const int area = gfit_plane_area(contrast);
    for (int i = 0; i < area; i++)
        rest->at[i] = gfit_max(rest->at[i] + OVERSHOOT * gfit_min(rules->at[i], 0), 0);
    gfit_plane_close(rest, (gfit_window){1, 2 + (int)(BRIDGE_WIDTHS * page->pen), 0});
    for (int i = 0; i < area; i++) contrast->at[i] = gfit_min(contrast->at[i], rest->at[i]);
    return true;
}

bool gfit_find_writing(gfit_page_ink *page, const gfit_tables *tables, int colours) {
    gfit_ink_workspace *work = page->work;
    threshold(page, tables, colours);
    const float height = large_height(work);
    const int erased = isnan(height) ? -1 : erase_rules(&work->contrast, height);
    if (erased > 0) threshold(page, tables, colours);
    if (erased >= 0 && height > 0 && subtract_level_rules(page, height))
        threshold(page, tables, colours);
    for (int i = 0; i < work->component_count; i++) {
        gfit_component *own = &work->components[i];
        const float tall = (float)gfit_box_height(own->box);
        if (tall > GIANT_HEIGHTS * height && tall > GIANT_WIDTHS * gfit_stroke_width(own))
            own->kept = false;
    }
    return erased >= 0;
}
