#include "data/polarity.h"

#include "data/histogram.h"
#include "data/ink.h"

enum { CORNERS = 4 };

/* The share of corners at one level that makes the paper flat. Glyphs that fill their images
 * reach into a few corners; noise that is clipped at black leaves only half of them at 0. */
static const double FLAT_SHARE = 0.7;

gfit_polarity gfit_polarity_find(const uint8_t *images, size_t count, size_t height, size_t width,
                                 gfit_ink ink) {
    const size_t pixels = height * width;
    if (count > GFIT_POLARITY_SAMPLE) count = GFIT_POLARITY_SAMPLE;
    if (pixels == 0) count = 0;

    const size_t corners[CORNERS] = {0, width - 1, pixels - width, pixels - 1};
    size_t counts[GFIT_LEVELS] = {0};
    for (size_t i = 0; i < count; i++)
        for (int corner = 0; corner < CORNERS; corner++)
            counts[images[i * pixels + corners[corner]]]++;
    const int paper = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.5);

    /* Cubes let the ink outweigh uneven light, which is wider but fainter. */
    double skew = 0;
    for (size_t i = 0; i < count * pixels; i++) {
        const double excess = images[i] - paper;
        skew += excess * excess * excess;
    }
    const bool dark = skew < 0 || (skew == 0 && paper > UINT8_MAX / 2);
    const gfit_ink found = dark ? GFIT_INK_DARK : GFIT_INK_LIGHT;
    if (ink != GFIT_INK_AUTO && ink != found) /* then the corners are not paper */
        return (gfit_polarity){ink, true, ink == GFIT_INK_DARK ? UINT8_MAX : 0};
    const bool flat = (double)counts[paper] >= FLAT_SHARE * CORNERS * (double)count;
    return (gfit_polarity){found, flat, (uint8_t)paper};
}

gfit_status gfit_polarity_apply(const gfit_polarity *polarity, gfit_image *image,
                                gfit_error *error) {
    const size_t pixels = image->width * image->height;
    if (polarity->flat) {
        const int sign = polarity->ink == GFIT_INK_DARK ? -1 : 1, paper = polarity->paper;
        if (sign == 1 && paper == 0) return GFIT_OK;
        for (size_t i = 0; i < pixels; i++)
            image->pixels[i] = (uint8_t)gfit_greater(sign * (image->pixels[i] - paper), 0);
        return GFIT_OK;
    }
    const gfit_raster raster = gfit_raster_of_image(image);
    return gfit_find_ink_into(&raster, (gfit_ink_hints){.ink = polarity->ink}, image, error);
}
