/* A hidden pixel is interpolated along each of four directions, between the nearest pixels that
 * show. The shorter the span and the more its ends agree, the more that direction counts, so a
 * stroke is carried across a gap and paper along a stroke's side. */
#include "data/ink/stray/inpaint.h"

#include <math.h>

/* Ends that differ by less than this share of the level agree. */
static const float AGREEMENT = 0.15F;

/* Under a stain, which may be wide, a stroke on both sides says this much more than paper does. */
static const float STROKE_ODDS = 20;

typedef struct {
    float steps, grey;
} end;

static end walk(const gfit_thumbnail *t, const gfit_bitmap *hidden, int x, int y, int dx, int dy) {
    for (int steps = 1;; steps++) {
        const int u = x + steps * dx, v = y + steps * dy;
        if (u < 0 || v < 0 || u >= t->width || v >= t->height || !gfit_bitmap_has(hidden, u, v))
            return (end){(float)steps, (float)gfit_thumbnail_at(t, u, v)};
    }
}

static float interpolate(const gfit_thumbnail *t, const gfit_bitmap *hidden, bool opaque, int x,
                         int y) {
    static const int directions[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    float sum = 0, total = 0;
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        const int dx = directions[i][0], dy = directions[i][1];
        const end a = walk(t, hidden, x, y, dx, dy), b = walk(t, hidden, x, y, -dx, -dy);
        const float steps = a.steps + b.steps;
        const float discord = AGREEMENT + fabsf(a.grey - b.grey) / (float)t->level;
        const float weight =
            (1 + (opaque ? STROKE_ODDS : 0) * gfit_min(a.grey, b.grey) / (float)t->level) /
            (steps * steps * (float)(dx * dx + dy * dy) * discord * discord);
        sum += weight * (a.grey * b.steps + b.grey * a.steps) / steps;
        total += weight;
    }
    return sum / total;
}

void gfit_inpaint(gfit_thumbnail *t, const gfit_bitmap *hidden, bool opaque) {
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width && hidden->rows[y]; x++) {
            uint8_t *pixel = &t->pixels[y * t->width + x];
            if (!gfit_bitmap_has(hidden, x, y) || !(*pixel || opaque)) continue;
            const float grey = interpolate(t, hidden, opaque, x, y);
            if (grey < AGREEMENT * (float)t->level)
                *pixel = 0;
            else if (opaque || grey < (float)*pixel)
                *pixel = (uint8_t)(grey + 0.5F);
        }
}
