#include "congeal/flow.h"

enum { FULL = GFIT_FULL_SIDE, HALF = GFIT_HALF_SIDE };

/* More steps bend glyphs of different classes into each other as well. */
enum { FLOW_STEPS = 4 };

/* Bilinear: a full-size pixel lies a quarter of the way from the nearest half-size one to the next.
 */
static void enlarge(const float *restrict half, float *restrict full) {
    float wide[(HALF + 2) * FULL];
    for (int i = -HALF; i < (HALF + 1) * HALF; i++) {
        wide[FULL + 2 * i] = 0.75F * half[i] + 0.25F * half[i - 1];
        wide[FULL + 2 * i + 1] = 0.75F * half[i] + 0.25F * half[i + 1];
    }
    for (int row = 0; row < HALF; row++) {
        const float *here = wide + (row + 1) * FULL;
        for (int x = 0; x < FULL; x++) {
            full[2 * row * FULL + x] = 0.75F * here[x] + 0.25F * here[x - FULL];
            full[(2 * row + 1) * FULL + x] = 0.75F * here[x] + 0.25F * here[x + FULL];
        }
    }
}

static double strain_of(const gfit_field *field, const float *a, const float *b) {
    const float *x = GFIT_PIXELS(field->x), *y = GFIT_PIXELS(field->y);
    float columns[HALF] = {0};
    for (int row = 0; row < HALF; row++)
        for (int column = 0; column < HALF; column++) {
            const int i = row * HALF + column;
            const float xx = x[i + 1] - x[i - 1], xy = x[i + HALF] - x[i - HALF];
            const float yx = y[i + 1] - y[i - 1], yy = y[i + HALF] - y[i - HALF];
            columns[column] +=
                (a[i] * a[i] + b[i] * b[i]) * (xx * xx + xy * xy + yx * yx + yy * yy);
        }
    double sum = 0;
    for (int column = 0; column < HALF; column++) sum += columns[column];
    /* The differences span 4 pixels, the glyphs part by twice the field, and the ink weighs 2. */
    return sum * (2.0 / 4) * (2.0 / 4) / 2;
}

double gfit_meet(const gfit_placed glyphs[2], gfit_full_plane met[2],
                 gfit_bend_statistics *statistics) {
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    static const float direction[2] = {1, -1};
    gfit_field field = {0};
    gfit_half_plane planes[2];
    float *bent[2] = {GFIT_PLANE_START(planes[0]), GFIT_PLANE_START(planes[1])};
    for (int step = 0; step < FLOW_STEPS; step++) {
        for (int k = 0; k < 2; k++) {
            const gfit_bend bend = {GFIT_PIXELS(field.x), GFIT_PIXELS(field.y), direction[k]};
            kernels->warp(&glyphs[k].pyramid->fine, &glyphs[k].sampling, &bend, HALF, bent[k]);
        }
        kernels->relax(bent[0], bent[1], &field);
    }

    _Alignas(64) float x[GFIT_GLYPH_PIXELS], y[GFIT_GLYPH_PIXELS];
    enlarge(GFIT_PIXELS(field.x), x);
    enlarge(GFIT_PIXELS(field.y), y);
    for (int k = 0; k < 2; k++)
        kernels->warp(&glyphs[k].pyramid->sharp, &glyphs[k].sampling,
                      &(gfit_bend){x, y, direction[k]}, FULL, GFIT_PLANE_START(met[k]));
    if (statistics) kernels->measure_bend(bent[0], bent[1], &field, statistics);
    return strain_of(&field, bent[0], bent[1]);
}
