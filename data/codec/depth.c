#include "data/codec/depth.h"

#include "data/image/levels.h"

#include <math.h>

/* A dim photo still reaches these shares of white. 14 bits in 16, and 4 in 8, do not. */
static const double LEAST_DEEP_SHARE = 0.25, LEAST_BYTE_SHARE = 0.125;
/* Deep samples may also be offset, as signed ones are by half their range, and span this share of
 * it. Near white, so narrow a band is a blank page. */
static const double NARROW_SHARE = 0.0625, PAPER_SHARE = 0.75;

/* Normal noise spans about 10 deviations, and half of its steps from one pixel to the next are over
 * 1 deviation. */
static bool is_noise(const float *values, size_t count, float span) {
    enum { STEPS_A_SPAN = 16 };
    size_t large = 0;
    for (size_t i = 1; i < count; i++)
        large += STEPS_A_SPAN * fabsf(values[i] - values[i - 1]) > span;
    return 2 * large > count;
}

void gfit_narrow_samples(gfit_raster *raster, double white) {
    const float *values = gfit_deep_row(raster, 0);
    const size_t count = (size_t)raster->down / sizeof *values * (size_t)raster->height;
    float least = values[0], most = values[0];
    for (size_t i = 0; i < count; i++) {
        least = gfit_min(least, values[i]);
        most = gfit_max(most, values[i]);
    }
    gfit_levels levels = {.white = white};
    const bool offset = most - least < NARROW_SHARE * white && most < PAPER_SHARE * white &&
                        !is_noise(values, count, most - least);
    if (least < most && (most < LEAST_DEEP_SHARE * white || offset))
        levels = gfit_levels_find(values, count);
    levels.usual = false; /* a few hot pixels are clipped, and not refused */
    gfit_levels_apply(&levels, values, count, raster->storage);
    raster->across /= (ptrdiff_t)sizeof *values;
    raster->down = raster->across * raster->width;
}

void gfit_stretch_dark(const gfit_raster *raster) {
    if (raster->lossy) return; /* what varies there is ripple */
    int most = 0;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            for (int c = 0; c < raster->colours; c++)
                most = gfit_max(most, gfit_raster_at(raster, x, y)[c]);
            if (most >= LEAST_BYTE_SHARE * UINT8_MAX) return;
        }
    for (int y = 0; most > 0 && y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            uint8_t *pixel = gfit_raster_at(raster, x, y);
            for (int c = 0; c < raster->colours; c++) pixel[c] = gfit_scale_sample(pixel[c], most);
        }
}
