#include "data/ink/stray/specks.h"

#include "data/image/histogram.h"
#include "data/ink/stray/inpaint.h"

#include <stdlib.h>

/* Ink that is joined to fewer pixels than this is no stroke. */
enum { SMALLEST_STROKE = 6 };

/* A pixel of a thin stroke has neighbours this many times as bright as itself in all, and paper
 * beside a stout one has this many that are full. */
static const float THINNEST = 2.2F, STOUTEST = 4;

/* The sum of a pixel's eight neighbours, in shares of the level. */
static float neighbours(const gfit_thumbnail *t, int x, int y) {
    int sum = -gfit_thumbnail_at(t, x, y);
    for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++) sum += gfit_thumbnail_at(t, u, v);
    return (float)sum / (float)t->level;
}

int gfit_count_specks(const gfit_thumbnail *t) {
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED), component;
    int count = 0;
    while (gfit_bitmap_take_component(&ink, &component)) count += gfit_bitmap_area(&component) == 1;
    return count;
}

static void hide_small_components(const gfit_thumbnail *t, gfit_bitmap *hidden) {
    gfit_bitmap ink = gfit_thumbnail_above(t, 0), component;
    gfit_bitmap_subtract(&ink, hidden);
    while (gfit_bitmap_take_component(&ink, &component))
        if (gfit_bitmap_area(&component) < SMALLEST_STROKE) gfit_bitmap_unite(hidden, &component);
}

void gfit_remove_specks(gfit_thumbnail *t) {
    for (int pass = 0; pass < 2; pass++) {
        gfit_bitmap hidden = {0};
        for (int y = 0; y < t->height; y++)
            for (int x = 0; x < t->width; x++) {
                const float ink = (float)gfit_thumbnail_at(t, x, y) / (float)t->level,
                            around = neighbours(t, x, y);
                if (around < THINNEST * ink || (ink == 0 && around > STOUTEST))
                    gfit_bitmap_put(&hidden, x, y);
            }
        hide_small_components(t, &hidden);
        gfit_inpaint(t, &hidden, true);
    }
}

gfit_bitmap gfit_find_stains(const gfit_thumbnail *t) {
    gfit_bitmap stains = gfit_thumbnail_above(t, GFIT_INKED),
                strokes = gfit_thumbnail_above(t, GFIT_FAINT);
    gfit_bitmap_dilate(&strokes);
    gfit_bitmap_subtract(&stains, &strokes);
    return stains;
}

int gfit_count_stains(const gfit_thumbnail *t) {
    const gfit_bitmap strokes = gfit_thumbnail_above(t, GFIT_FAINT);
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED), component;
    int count = 0;
    while (gfit_bitmap_take_component(&ink, &component)) {
        const bool large = gfit_bitmap_area(&component) > 1;
        gfit_bitmap_intersect(&component, &strokes);
        count += large && !gfit_bitmap_area(&component);
    }
    return count;
}

/* A stain may lie over a stroke, so ink of the stains' usual grey is hidden wherever it is. */
void gfit_remove_stains(gfit_thumbnail *t) {
    gfit_bitmap hidden = gfit_find_stains(t), near = gfit_thumbnail_above(t, GFIT_FAINT);
    if (!gfit_bitmap_area(&hidden)) return;
    size_t counts[GFIT_LEVELS] = {0};
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width; x++)
            counts[gfit_thumbnail_at(t, x, y)] += gfit_bitmap_has(&hidden, x, y);
    const int usual = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.5),
              spread = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.9) - usual;
    gfit_bitmap_dilate(&near);
    for (int y = 0; y < t->height; y++)
        for (int x = 0; x < t->width; x++) {
            const int grey = gfit_thumbnail_at(t, x, y);
            if (abs(grey - usual) <= spread) gfit_bitmap_put(&hidden, x, y);
            if (!gfit_bitmap_has(&near, x, y) && !gfit_bitmap_has(&hidden, x, y))
                t->pixels[y * t->width + x] = 0;
        }
    gfit_inpaint(t, &hidden, true);
}
