/* Where an image's ink is, how far it spreads, and how wide its strokes are. */
#ifndef GFIT_DATA_GLYPH_FRAME_MEASURE_H
#define GFIT_DATA_GLYPH_FRAME_MEASURE_H

#include "data/image/image.h"

#include <stdbool.h>

/* In pixels, with centres at integers; axis 0 is x and axis 1 is y. */
typedef struct {
    double centre[2];
    double covariance[2][2];
    size_t first[2], last[2]; /* the bounding box, both ends included */
    double stroke_width;
    int brightest;
} gfit_ink_measures;

/* Returns false if there is no ink. */
bool gfit_measure_ink(const gfit_image *ink, gfit_ink_measures *measures);

#endif
