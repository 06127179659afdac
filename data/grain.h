/* Grain: the contrast that bare paper shows, from its texture, the sensor and compression. */
#ifndef GFIT_DATA_GRAIN_H
#define GFIT_DATA_GRAIN_H

#include "data/plane.h"

/* In grey levels. Both are exactly 0 in a drawing on flat paper. */
typedef struct {
    float median, deviation;
} gfit_grain;

/* Measures all the paper, whether there is no ink or more ink than paper. */
gfit_grain gfit_measure_grain(const gfit_plane *contrast);

/* Measures the paper round a glyph that is known to be in the box, clear of strokes `pen` wide. */
gfit_grain gfit_measure_grain_near(const gfit_plane *contrast, gfit_box box, float pen,
                                   gfit_plane *spare);

enum { GFIT_CEILING_DEVIATIONS = 3 };

/* The contrast that paper seldom reaches. */
static inline float gfit_grain_ceiling(gfit_grain grain) {
    return grain.median + GFIT_CEILING_DEVIATIONS * grain.deviation;
}

#endif
