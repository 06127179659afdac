/* Ink may be darker or lighter than paper, or differ only in hue, and its strokes may be of any
 * width. Each guess is tried, on ever smaller copies, and the best-scoring component decides. */
#include "data/ink/choose/locate.h"

#include "data/ink/choose/page.h"
#include "data/ink/choose/ruling.h"
#include "data/ink/choose/shape.h"
#include "data/ink/flatten.h"
#include "data/ink/threshold.h"

#include <math.h>

enum {
    WINDOW = 9,         /* on each copy, which so shows strokes up to about 6 pixels wide */
    SMALLEST_COPY = 12, /* its longer side */
};

/* Dark ink is the most common, and a stain or a printed line often has more hue than ink has. */
static const float LIGHT_WEIGHT = 0.7F, HUE_WEIGHT = 0.3F;
/* Halving a copy halves every outline. Making up for only part of that prefers the finest copy
 * that shows the whole glyph, and strokes to the broad shapes of shadows and pages. */
static const float HALVING_GAIN = 1.4F;
/* A component that seems to be a gap between strokes may yet be ink beside a shadow. */
static const float GAP_WEIGHT = 0.4F;
/* The share of a drawing that is bare paper, at the least, and how much that tells for a guess. */
static const float LEAST_BARE = 0.1F, DRAWING_WEIGHT = 4;
/* If a smaller copy's noise seems more than this much heavier, that is shadows and soft edges. */
static const float NOISE_GROWTH = 1.25F;
/* A hue edge below this many grey levels is not worth a search. */
static const float FAINTEST_HUE = 8;

/* Two directions in RGB at right angles to grey and to each other, of equal length. */
static const float RED_GREEN[3] = {0.5F, -0.5F, 0};
static const float YELLOW_BLUE[3] = {0.288675F, 0.288675F, -0.577350F};

/* Finds the direction in which hue changes most, at the strongest edges. Returns false if the
 * picture is all of one hue. */
static bool find_hue_axis(gfit_ink_workspace *work, float weights[3]) {
    gfit_plane *u = &work->grey, *v = &work->spare;
    gfit_plane_mix(work->colours, RED_GREEN, 3, u);
    gfit_plane_mix(work->colours, YELLOW_BLUE, 3, v);
    const int diagonal = 2 * (u->width + 1);
    double uu = 0, uv = 0, vv = 0;
    float strongest = 0;
    for (int i = diagonal; i < gfit_plane_area(u); i++) {
        const float du = u->at[i] - u->at[i - diagonal], dv = v->at[i] - v->at[i - diagonal];
        const float strength = du * du + dv * dv;
        uu += strength * du * du;
        uv += strength * du * dv;
        vv += strength * dv * dv;
        strongest = gfit_max(strongest, strength);
    }
    const float angle = (float)atan2(2 * uv, uu - vv) / 2;
    for (int c = 0; c < 3; c++)
        weights[c] = cosf(angle) * RED_GREEN[c] + sinf(angle) * YELLOW_BLUE[c];
    return strongest >= FAINTEST_HUE * FAINTEST_HUE;
}

/* From 0 to 1: whether what the component lies on is the paper. It is not if it is low in the range
 * of `levels`, like a desk with a streak in it; nor if it ends soon after the component does, like
 * the strokes on both sides of a gap when the guess is the wrong way round. */
static float on_paper(const gfit_ink_workspace *work, const gfit_component *component,
                      gfit_range levels) {
    const gfit_plane *grey = &work->grey;
    const float paper = work->paper.at[component->darkest], ink = grey->at[component->darkest];
    const int margin = gfit_box_extent(component->box) / 6 + 2;
    const float around = gfit_plane_mean_round(
        grey, gfit_box_grow(component->box, margin, grey->width, grey->height));
    const float extends = gfit_clamp((around - ink) / (paper - ink), GAP_WEIGHT, 1);
    return extends * sqrtf((paper - levels.lowest) / (levels.highest - levels.lowest));
}

/* Whether the plane looks like a drawing on paper of its highest level: much of it has exactly that
 * level, in patches rather than in the specks of clipped noise, and more of its border does. */
static bool is_drawing(const gfit_plane *grey, float highest) {
    int alone = 0, patches = 0, on_border = 0, border = 0;
    for (int y = 0; y < grey->height; y++) {
        const float *row = gfit_plane_row(grey, y);
        const float *below = gfit_plane_row(grey, gfit_min(y + 1, grey->height - 1));
        for (int x = 0; x < grey->width; x++) {
            const int next = gfit_min(x + 1, grey->width - 1);
            const bool outer = x == 0 || y == 0 || x == grey->width - 1 || y == grey->height - 1;
            border += outer;
            if (row[x] != highest) continue;
            alone++;
            on_border += outer;
            patches += row[next] == highest && below[x] == highest && below[next] == highest;
        }
    }
    const float share = (float)alone / (float)gfit_plane_area(grey);
    return share >= LEAST_BARE && 3 * patches >= alone && (float)on_border >= share * (float)border;
}

/* Searches work->grey for dark components, and replaces *best by `guess` if one beats it. */
static void search_copies(gfit_ink_workspace *work, gfit_detection guess, float weight,
                          gfit_detection *best) {
    gfit_plane *grey = &work->grey;
    const gfit_range levels = gfit_plane_range(grey, gfit_plane_box(grey));
    const bool drawing = is_drawing(grey, levels.highest);
    if (drawing) weight *= DRAWING_WEIGHT;
    const bool cramped = gfit_min(grey->width, grey->height) < SMALLEST_COPY;
    if (gfit_can_spare_detail(grey)) gfit_plane_blur(grey, &work->spare);
    int block = work->block;
    float most_deviation = INFINITY;
    do {
        gfit_flatten(&work->grey, (gfit_window){WINDOW, WINDOW, 0}, &work->paper, &work->contrast);
        gfit_noise noise = {0};
        if (!drawing && !cramped) noise = gfit_measure_noise(&work->contrast);
        noise.deviation = gfit_min(noise.deviation, most_deviation);
        most_deviation = NOISE_GROWTH * gfit_max(noise.deviation, 1);
        gfit_threshold_locally(&work->contrast, noise, WINDOW / 2, &work->mask);
        gfit_find_components(work, &work->mask);
        for (int i = 0; i < work->component_count; i++) {
            const gfit_component *component = &work->components[i];
            guess.score = weight * gfit_component_score(work, component, noise,
                                                        levels.highest - levels.lowest);
            if (guess.score > best->score) guess.score *= on_paper(work, component, levels);
            if (guess.score <= best->score) continue;
            guess.box = gfit_box_scale(component->box, block);
            guess.stroke_width = gfit_stroke_width(component) * (float)block;
            guess.window = WINDOW * block;
            *best = guess;
        }
        gfit_plane_halve(grey);
        block *= 2;
        weight *= HALVING_GAIN;
    } while (gfit_plane_extent(grey) >= SMALLEST_COPY);
}

static gfit_detection opposite(gfit_detection guess) {
    for (int c = 0; c < 3; c++) guess.weights[c] = -guess.weights[c];
    if (guess.ink == GFIT_INK_DARK) guess.ink = GFIT_INK_LIGHT;
    return guess;
}

static void try_guess(gfit_ink_workspace *work, int colours, gfit_detection guess, bool boxed,
                      gfit_detection *best) {
    gfit_plane_mix(work->colours, guess.weights, colours, &work->grey);
    guess.ruled = gfit_erase_ruling(work, boxed);
    if (!guess.ruled) { /* or the paper between light lines would pass for dark strokes */
        gfit_plane_negate(&work->grey);
        gfit_erase_ruling(work, false);
        gfit_plane_negate(&work->grey);
    }
    const float weight = guess.ink == GFIT_INK_DARK    ? 1
                         : guess.ink == GFIT_INK_LIGHT ? LIGHT_WEIGHT
                                                       : HUE_WEIGHT;
    search_copies(work, guess, weight, best);
}

static gfit_detection try_guesses(gfit_ink_workspace *work, int colours, gfit_ink_hints hints) {
    const float share = 1 / (float)colours;
    const gfit_detection dark = {.ink = GFIT_INK_DARK, .weights = {share, share, share}};
    gfit_detection best = {0}, hue = {.ink = GFIT_INK_AUTO};
    if (hints.ink != GFIT_INK_LIGHT) try_guess(work, colours, dark, hints.boxed, &best);
    if (hints.ink != GFIT_INK_DARK) try_guess(work, colours, opposite(dark), hints.boxed, &best);
    const bool settled = hints.ink != GFIT_INK_AUTO && best.score > 0;
    if (colours == 3 && !settled && find_hue_axis(work, hue.weights)) {
        try_guess(work, colours, hue, hints.boxed, &best);
        try_guess(work, colours, opposite(hue), hints.boxed, &best);
    }
    return best;
}

gfit_detection gfit_locate(gfit_ink_workspace *work, const gfit_raster *raster,
                           gfit_ink_hints hints) {
    gfit_ink_workspace_load(work, raster);
    gfit_ink_workspace_mix_evenly(work, raster->colours);
    gfit_box page;
    if (!gfit_find_page(work, &page)) return try_guesses(work, raster->colours, hints);

    const gfit_raster view = gfit_raster_crop(raster, page);
    gfit_ink_workspace_load(work, &view);
    gfit_detection detection = try_guesses(work, raster->colours, hints);
    detection.box = gfit_box_shift(detection.box, page.left, page.top);
    return detection;
}
