#include "congeal/pose.h"

#include "congeal/affine.h"
#include "data/image/resample.h"

#include <math.h>

/* The posed ink's standard deviation along its longer side, in pixels. */
#define POSED_SPREAD 5.8
/* Added to the vertical variance when measuring slant, which a flat glyph hardly has. */
#define SLANT_DAMPING 4.0

gfit_mat2 gfit_spread(const uint8_t *glyph) {
    enum { SIDE = GFIT_GLYPH_SIDE };
    /* Coordinates are doubled to keep them whole: 2x = 2 column - (SIDE - 1). */
    int32_t ones[SIDE] = {0}, ys[SIDE] = {0}, yys[SIDE] = {0};
    for (int row = 0; row < SIDE; row++) {
        const int16_t y = (int16_t)(2 * row - (SIDE - 1));
        for (int column = 0; column < SIDE; column++) {
            const int16_t ink = glyph[row * SIDE + column], ink_y = (int16_t)(ink * y);
            ones[column] += ink;
            ys[column] += ink_y;
            yys[column] += ink_y * y;
        }
    }
    int32_t mass = 0, xx = 0, xy = 0, yy = 0;
    for (int column = 0; column < SIDE; column++) {
        const int32_t x = 2 * column - (SIDE - 1);
        mass += ones[column];
        xx += ones[column] * x * x;
        xy += ys[column] * x;
        yy += yys[column];
    }
    const double unit = mass ? 0.25 / mass : 0;
    return (gfit_mat2){{{unit * xx + GFIT_PIXEL_VARIANCE, unit * xy},
                        {unit * xy, unit * yy + GFIT_PIXEL_VARIANCE}}};
}

gfit_affine gfit_pose(gfit_mat2 spread, double tilt) {
    const double c = cos(tilt), s = sin(tilt);
    const gfit_mat2 turn = {{{c, -s}, {s, c}}}, back = {{{c, s}, {-s, c}}};
    const gfit_mat2 level = gfit_mat2_multiply(back, gfit_mat2_multiply(spread, turn));
    const double xx = level.m[0][0], xy = level.m[0][1], yy = level.m[1][1];
    const double slant = xy / (yy + SLANT_DAMPING);
    const double width = sqrt(xx - 2 * slant * xy + slant * slant * yy), height = sqrt(yy);
    const double longer = fmax(width, height);
    const double x_step = sqrt(width * longer) / POSED_SPREAD;
    const double y_step = sqrt(height * longer) / POSED_SPREAD;
    return gfit_affine_of(
        gfit_mat2_multiply(turn, (gfit_mat2){{{x_step, slant * y_step}, {0, y_step}}}));
}
