/* Ink may be darker or lighter than paper, or differ only in hue, and its strokes may be of any
 * width. Each guess is tried, on ever smaller copies, and the best-scoring mark decides. */
#include "data/locate.h"

#include "data/marks.h"
#include "data/page.h"
#include "data/ruling.h"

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
/* A mark that seems to be a gap between strokes may yet be ink beside a shadow. */
static const float GAP_WEIGHT = 0.4F;
/* The share of a drawing that is bare paper, at the least, and how much that tells for a guess. */
static const float LEAST_BARE = 0.1F, DRAWING_WEIGHT = 4;
/* If a smaller copy's grain seems more than this much heavier, that is shadows and soft edges. */
static const float GRAIN_GROWTH = 1.25F;
/* A hue edge below this many grey levels is not worth a search. */
static const float FAINTEST_HUE = 8;

/* Two directions in RGB at right angles to grey and to each other, of equal length. */
static const float RED_GREEN[3] = {0.5F, -0.5F, 0};
static const float YELLOW_BLUE[3] = {0.288675F, 0.288675F, -0.577350F};

/* Finds the direction in which hue changes most, at the strongest edges. Returns false if the
 * picture is all of one hue. */
static bool find_hue_axis(gfit_easel *easel, float weights[3]) {
    gfit_plane *u = &easel->grey, *v = &easel->spare;
    gfit_plane_mix(easel->colours, RED_GREEN, 3, u);
    gfit_plane_mix(easel->colours, YELLOW_BLUE, 3, v);
    const int diagonal = 2 * (u->width + 1);
    double uu = 0, uv = 0, vv = 0;
    float strongest = 0;
    for (int i = diagonal; i < gfit_plane_area(u); i++) {
        const float du = u->at[i] - u->at[i - diagonal], dv = v->at[i] - v->at[i - diagonal];
        const float strength = du * du + dv * dv;
        uu += strength * du * du;
        uv += strength * du * dv;
        vv += strength * dv * dv;
        strongest = gfit_higher(strongest, strength);
    }
    const float angle = (float)atan2(2 * uv, uu - vv) / 2;
    for (int c = 0; c < 3; c++)
        weights[c] = cosf(angle) * RED_GREEN[c] + sinf(angle) * YELLOW_BLUE[c];
    return strongest >= FAINTEST_HUE * FAINTEST_HUE;
}

/* From 0 to 1: whether what the mark lies on is the paper. It is not if it is low in the range of
 * `levels`, like a desk with a streak in it; nor if it ends soon after the mark does, like the
 * strokes on both sides of a gap when the guess is the wrong way round. */
static float on_paper(const gfit_easel *easel, const gfit_mark *mark, gfit_range levels) {
    const gfit_plane *grey = &easel->grey;
    const float paper = easel->paper.at[mark->darkest], ink = grey->at[mark->darkest];
    const int margin = gfit_box_extent(mark->box) / 6 + 2;
    const float around =
        gfit_plane_mean_round(grey, gfit_box_grow(mark->box, margin, grey->width, grey->height));
    const float extends = gfit_clamp((around - ink) / (paper - ink), GAP_WEIGHT, 1);
    return extends * sqrtf((paper - levels.lowest) / (levels.highest - levels.lowest));
}

/* Whether the plane looks like a drawing on paper of its highest level: much of it has exactly that
 * level, in patches rather than in the specks of clipped noise, and more of its border does. */
static bool is_drawing(const gfit_plane *grey, float highest) {
    int alone = 0, patches = 0, on_border = 0, border = 0;
    for (int y = 0; y < grey->height; y++) {
        const float *row = gfit_plane_row(grey, y);
        const float *below = gfit_plane_row(grey, gfit_lesser(y + 1, grey->height - 1));
        for (int x = 0; x < grey->width; x++) {
            const int next = gfit_lesser(x + 1, grey->width - 1);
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

/* Searches easel->grey for dark marks, and replaces *best by `guess` if one beats it. */
static void search_copies(gfit_easel *easel, gfit_sighting guess, float weight,
                          gfit_sighting *best) {
    gfit_plane *grey = &easel->grey;
    const gfit_range levels = gfit_plane_range(grey, gfit_plane_box(grey));
    const bool drawing = is_drawing(grey, levels.highest);
    if (drawing) weight *= DRAWING_WEIGHT;
    const bool cramped = gfit_lesser(grey->width, grey->height) < SMALLEST_COPY;
    if (gfit_can_spare_detail(grey)) gfit_plane_blur(grey, &easel->spare);
    int block = easel->block;
    float most_deviation = INFINITY;
    do {
        gfit_easel_lift_ink(easel, (gfit_window){WINDOW, WINDOW, 0});
        gfit_grain grain = {0};
        if (!drawing && !cramped) grain = gfit_measure_grain(&easel->contrast);
        grain.deviation = gfit_lower(grain.deviation, most_deviation);
        most_deviation = GRAIN_GROWTH * gfit_higher(grain.deviation, 1);
        gfit_find_marks(easel, grain, WINDOW / 2);
        for (int i = 0; i < easel->mark_count; i++) {
            const gfit_mark *mark = &easel->marks[i];
            guess.score =
                weight * gfit_mark_score(easel, mark, grain, levels.highest - levels.lowest);
            if (guess.score > best->score) guess.score *= on_paper(easel, mark, levels);
            if (guess.score <= best->score) continue;
            guess.box = gfit_box_scale(mark->box, block);
            guess.stroke_width = gfit_stroke_width(mark) * (float)block;
            guess.window = WINDOW * block;
            *best = guess;
        }
        gfit_plane_halve(grey);
        block *= 2;
        weight *= HALVING_GAIN;
    } while (gfit_plane_extent(grey) >= SMALLEST_COPY);
}

static gfit_sighting opposite(gfit_sighting guess) {
    for (int c = 0; c < 3; c++) guess.weights[c] = -guess.weights[c];
    if (guess.ink == GFIT_INK_DARK) guess.ink = GFIT_INK_LIGHT;
    return guess;
}

static void try_guess(gfit_easel *easel, int colours, gfit_sighting guess, bool boxed,
                      gfit_sighting *best) {
    gfit_plane_mix(easel->colours, guess.weights, colours, &easel->grey);
    guess.ruled = gfit_erase_ruling(easel, boxed);
    if (!guess.ruled) { /* or the paper between light lines would pass for dark strokes */
        gfit_plane_negate(&easel->grey);
        gfit_erase_ruling(easel, false);
        gfit_plane_negate(&easel->grey);
    }
    const float weight = guess.ink == GFIT_INK_DARK    ? 1
                         : guess.ink == GFIT_INK_LIGHT ? LIGHT_WEIGHT
                                                       : HUE_WEIGHT;
    search_copies(easel, guess, weight, best);
}

static gfit_sighting try_guesses(gfit_easel *easel, int colours, gfit_ink_hints hints) {
    const float share = 1 / (float)colours;
    const gfit_sighting dark = {.ink = GFIT_INK_DARK, .weights = {share, share, share}};
    gfit_sighting best = {0}, hue = {.ink = GFIT_INK_AUTO};
    if (hints.ink != GFIT_INK_LIGHT) try_guess(easel, colours, dark, hints.boxed, &best);
    if (hints.ink != GFIT_INK_DARK) try_guess(easel, colours, opposite(dark), hints.boxed, &best);
    const bool settled = hints.ink != GFIT_INK_AUTO && best.score > 0;
    if (colours == 3 && !settled && find_hue_axis(easel, hue.weights)) {
        try_guess(easel, colours, hue, hints.boxed, &best);
        try_guess(easel, colours, opposite(hue), hints.boxed, &best);
    }
    return best;
}

gfit_sighting gfit_locate(gfit_easel *easel, const gfit_raster *raster, gfit_ink_hints hints) {
    gfit_easel_load(easel, raster);
    gfit_easel_mix_evenly(easel, raster->colours);
    gfit_box page;
    if (!gfit_find_page(easel, &page)) return try_guesses(easel, raster->colours, hints);

    const gfit_raster view = gfit_raster_crop(raster, page);
    gfit_easel_load(easel, &view);
    gfit_sighting sighting = try_guesses(easel, raster->colours, hints);
    sighting.box = gfit_box_shift(sighting.box, page.left, page.top);
    return sighting;
}
