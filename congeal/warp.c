/* Drawing latent images for people to see, by cubic interpolation. */
#include "congeal/affine.h"
#include "data/glyph/glyphs.h"
#include "data/image/plane.h"
#include "data/image/resample.h"

#include <string.h>

enum { SIDE = GFIT_GLYPH_SIDE };
#define MIDDLE ((SIDE - 1) / 2.0)

static float sample(const gfit_picture *image, double x, double y) {
    const size_t width = image->width, height = image->height;
    if (!(x > -2 && y > -2 && x < (double)width + 1 && y < (double)height + 1)) return 0;
    float sum = 0;
    for (size_t row = y < 1 ? 0 : (size_t)y - 1; row < height && (double)row < y + 2; row++)
        for (size_t col = x < 1 ? 0 : (size_t)x - 1; col < width && (double)col < x + 2; col++)
            sum += gfit_cubic((float)((double)row - y)) * gfit_cubic((float)((double)col - x)) *
                   (float)image->pixels[row * width + col];
    return sum;
}

static void draw(const gfit_picture *image, gfit_placement placement, const gfit_affine *transform,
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
    draw(&(gfit_picture){copy, SIDE, SIDE, 1}, (gfit_placement){1, MIDDLE, MIDDLE}, transform,
         latent);
}

void gfit_warp_original(const gfit_glyphs *glyphs, size_t position, const gfit_affine *transform,
                        uint8_t *latent) {
    const gfit_glyph *glyph = gfit_glyphs_at(glyphs, position);
    const gfit_picture *ink = gfit_glyphs_ink(glyphs, position);
    if (ink && glyph->placement.scale >= GFIT_MIN_WARPED_SCALE)
        draw(ink, glyph->placement, transform, latent);
    else
        gfit_warp(glyph->pixels, transform, latent);
}

static float grey_at(const gfit_picture *image, double x, double y) {
    static const float luma[] = {GFIT_LUMA};
    const size_t column = (size_t)fmin(fmax(x, 0), (double)image->width - 1);
    const size_t row = (size_t)fmin(fmax(y, 0), (double)image->height - 1);
    const uint8_t *pixel = image->pixels + (row * image->width + column) * image->colours;
    if (image->colours == 1) return pixel[0];
    return luma[0] * (float)pixel[0] + luma[1] * (float)pixel[1] + luma[2] * (float)pixel[2];
}

void gfit_warp_input(const gfit_glyphs *glyphs, size_t position, const gfit_affine *transform,
                     size_t width, size_t height, uint8_t *latent) {
    const gfit_picture *input = gfit_glyphs_input(glyphs, position);
    if (!input) {
        memset(latent, 0, width * height);
        return;
    }
    const gfit_affine s = gfit_affine_inverse(*transform);
    for (size_t row = 0; row < height; row++)
        for (size_t column = 0; column < width; column++) {
            const double u = (double)column - ((double)width - 1) / 2;
            const double v = (double)row - ((double)height - 1) / 2;
            const double x =
                s.a[0][0] * u + s.a[0][1] * v + s.t[0] + ((double)input->width - 1) / 2;
            const double y =
                s.a[1][0] * u + s.a[1][1] * v + s.t[1] + ((double)input->height - 1) / 2;
            float sum = 0;
            for (int tap = 0; tap < 16; tap++) {
                const int right = tap % 4 - 1, down = tap / 4 - 1;
                const double tap_x = floor(x) + right, tap_y = floor(y) + down;
                sum += gfit_cubic((float)(tap_x - x)) * gfit_cubic((float)(tap_y - y)) *
                       grey_at(input, tap_x, tap_y);
            }
            latent[row * width + column] = gfit_to_grey(sum);
        }
}
