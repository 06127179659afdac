/* What resampling an image needs, in framing and in warping. */
#ifndef GFIT_DATA_IMAGE_RESAMPLE_H
#define GFIT_DATA_IMAGE_RESAMPLE_H

#include <math.h>
#include <stdint.h>

/* A pixel is a unit square, not a point. Adding its own variance keeps a covariance invertible. */
#define GFIT_PIXEL_VARIANCE (1.0 / 12)

/* The Catmull-Rom cubic, which interpolates with less blur than a straight line. */
static inline float gfit_cubic(float distance) {
    const float d = fabsf(distance);
    if (d < 1) return (1.5F * d - 2.5F) * d * d + 1;
    return d < 2 ? ((2.5F - 0.5F * d) * d - 4) * d + 2 : 0;
}

/* The nearest grey level. The cubic overshoots at both ends. */
static inline uint8_t gfit_to_grey(float value) {
    const float rounded = value + 0.5F, at_least_0 = rounded > 0 ? rounded : 0;
    return (uint8_t)(at_least_0 < UINT8_MAX ? at_least_0 : UINT8_MAX);
}

#endif
