/* Bringing samples of any depth, and whatever part of their range is used, to grey levels. */
#ifndef GFIT_DATA_CODEC_DEPTH_H
#define GFIT_DATA_CODEC_DEPTH_H

#include "data/image/raster.h"

#include <limits.h>

/* The grey level of a sample from 0 to `white`. */
static inline uint8_t gfit_scale_sample(uint32_t sample, uint32_t white) {
    return white == UINT8_MAX ? (uint8_t)sample
                              : (uint8_t)(((uint64_t)sample * UINT8_MAX + white / 2) / white);
}

/* Of samples of up to 32 bits, packed from each byte's highest bit down. */
static inline uint32_t gfit_packed_sample(const uint8_t *bytes, size_t position, int bits) {
    const size_t first = position * (size_t)bits, end = first + (size_t)bits;
    uint64_t word = 0;
    for (size_t at = first / CHAR_BIT; at * CHAR_BIT < end; at++)
        word = word << CHAR_BIT | bytes[at];
    return (uint32_t)(word >> (-end % CHAR_BIT) & ((UINT64_C(1) << bits) - 1));
}

/* A decoder reads samples that may use any part of their range into a raster of finite
 * floats, a row of which this gives, and then narrows it before turning it. */
static inline float *gfit_deep_row(const gfit_raster *raster, int y) {
    return (float *)gfit_raster_at(raster, 0, y);
}

/* Turns the floats into bytes, in place. `white` is the top of the format's range, or infinite if
 * it has none. Samples that use little of it are scaled as an array of them would be. */
void gfit_narrow_samples(gfit_raster *raster, double white);

/* Stretches an opaque raster that is all but black, such as a mask of 0 and 1, up to white. */
void gfit_stretch_dark(const gfit_raster *raster);

#endif
