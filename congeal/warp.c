#include "congeal/warp.h"

#include "congeal/affine.h"
#include "data/glyphs.h"
#include "data/resample.h"

#include <string.h>

enum { SIDE = GFIT_GLYPH_SIDE };
#define MIDDLE ((SIDE - 1) / 2.0)

static float sample(const gfit_image *image, double x, double y) {
    const size_t width = image->width, height = image->height;
    if (!(x > -2 && y > -2 && x < (double)width + 1 && y < (double)height + 1)) return 0;
    float sum = 0;
    for (size_t row = y < 1 ? 0 : (size_t)y - 1; row < height && (double)row < y + 2; row++)
        for (size_t col = x < 1 ? 0 : (size_t)x - 1; col < width && (double)col < x + 2; col++)
            sum += gfit_cubic((float)((double)row - y)) * gfit_cubic((float)((double)col - x)) *
                   (float)image->pixels[row * width + col];
    return sum;
}

static void draw(const gfit_image *image, gfit_placement placement, const gfit_affine *transform,
                 uint8_t *latent) {
    const gfit_affine unframe = {{{1 / placement.scale, 0}, {0, 1 / placement.scale}},
                                 {placement.cx, placement.cy}};
    const gfit_affine s = gfit_affine_compose(unframe, gfit_affine_inverse(*transform));
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const double u = column - MIDDLE, v = row - MIDDLE;
            const float ink = sample(image, s.a[0][0] * u + s.a[0][1] * v + s.t[0],
                                     s.a[1][0] * u + s.a[1][1] * v + s.t[1]);
            latent[row * SIDE + column] = gfit_to_grey(ink);
        }
}

void gfit_warp(const uint8_t *observed, const gfit_affine *transform, uint8_t *latent) {
    uint8_t copy[GFIT_GLYPH_PIXELS]; /* `latent` may be `observed` */
    memcpy(copy, observed, sizeof copy);
    draw(&(gfit_image){SIDE, SIDE, copy}, (gfit_placement){1, MIDDLE, MIDDLE}, transform, latent);
}

void gfit_warp_original(const gfit_glyphs *glyphs, size_t position, const gfit_affine *transform,
                        uint8_t *latent) {
    const gfit_glyph *glyph = gfit_glyphs_at(glyphs, position);
    const gfit_image *ink = gfit_glyphs_ink(glyphs, position);
    if (ink)
        draw(ink, glyph->placement, transform, latent);
    else
        gfit_warp(glyph->pixels, transform, latent);
}
