#include "classify/score/coins.h"

#include "congeal/affine.h"

#include <math.h>

/* A stack's mean is mixed with a blurred copy that counts as this many glyphs, so that a small
 * stack allows for strokes a little to one side. */
#define BLURRED_GLYPHS 4.0
/* No pixel is surer than this to be ink or paper. */
#define MIN_CHANCE 0.001

void gfit_coins_make(const uint8_t *mean, size_t count, gfit_coins *coins) {
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    const gfit_affine still = gfit_affine_identity();
    gfit_pyramid pyramid;
    float blurred[GFIT_GLYPH_PIXELS];
    kernels->build_pyramid(mean, &pyramid);
    const double norm = kernels->warp(&pyramid.fine, &still, NULL, GFIT_FULL_SIDE, blurred);
    coins->log_blank = 0;
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++) {
        const double ink = ((double)count * mean[p] + BLURRED_GLYPHS * norm * blurred[p]) /
                           (((double)count + BLURRED_GLYPHS) * UINT8_MAX);
        const double chance = MIN_CHANCE + (1 - 2 * MIN_CHANCE) * ink;
        coins->log_odds[p] = (float)log(chance / (1 - chance));
        coins->log_blank += log(1 - chance);
    }
}

double gfit_coins_score(const gfit_coins *coins, const gfit_pyramid *glyph, gfit_affine sampling) {
    float latent[GFIT_GLYPH_PIXELS], sum = 0;
    const double norm =
        gfit_best_congeal_kernels()->warp(&glyph->sharp, &sampling, NULL, GFIT_FULL_SIDE, latent);
#pragma omp simd reduction(+ : sum)
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++) sum += latent[p] * coins->log_odds[p];
    return coins->log_blank + sum * norm / UINT8_MAX;
}
