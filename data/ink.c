#include "data/ink.h"

#include "base/error.h"
#include "data/histogram.h"

#include <stdlib.h>

enum { LEVELS = UINT8_MAX + 1 };

/* The paper is the median level, and the ink lies on the side that reaches further from it. */
gfit_status gfit_find_ink(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                          gfit_error *error) {
    *out = (gfit_image){(size_t)raster->width, (size_t)raster->height, NULL};
    uint8_t *pixel = out->pixels = calloc(out->width, out->height);
    if (!pixel) return gfit_fail_memory(error);
    size_t counts[LEVELS] = {0};
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++, pixel++) {
            *pixel = gfit_raster_at(raster, x, y)[raster->colours / 2];
            counts[*pixel]++;
        }
    const int paper = gfit_histogram_quantile(counts, LEVELS, 0.5);
    const int below = paper - gfit_histogram_quantile(counts, LEVELS, 0.001);
    const int above = gfit_histogram_quantile(counts, LEVELS, 0.999) - paper;
    const bool dark = hints.ink == GFIT_INK_AUTO ? below > above : hints.ink == GFIT_INK_DARK;
    const int noise = dark ? above : below;
    for (size_t i = 0; i < out->width * out->height; i++) {
        const int contrast = dark ? paper - out->pixels[i] : out->pixels[i] - paper;
        out->pixels[i] = (uint8_t)gfit_greater(contrast - noise, 0);
    }
    return GFIT_OK;
}
