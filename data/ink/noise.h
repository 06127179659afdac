/* Noise: the contrast that bare paper shows, from its texture, the sensor and compression. */
#ifndef GFIT_DATA_INK_NOISE_H
#define GFIT_DATA_INK_NOISE_H

#include "data/image/plane.h"

/* In grey levels. Both are exactly 0 in a drawing on flat paper. */
typedef struct {
    float median, deviation;
} gfit_noise;

/* Measures all the paper, whether there is no ink or more ink than paper. */
gfit_noise gfit_measure_noise(const gfit_plane *contrast);

/* Measures the paper round a glyph that is known to be in the box, clear of strokes `pen` wide. */
gfit_noise gfit_measure_noise_near(const gfit_plane *contrast, gfit_box box, float pen,
                                   gfit_plane *spare);

enum { GFIT_CEILING_DEVIATIONS = 3 };

/* The contrast that paper seldom reaches. */
static inline float gfit_noise_ceiling(gfit_noise noise) {
    return noise.median + GFIT_CEILING_DEVIATIONS * noise.deviation;
}

#endif
