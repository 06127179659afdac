/* Sets of pixels in a square small enough for a row to be one word. */
#ifndef GFIT_DATA_INK_STRAY_BITMAP_H
#define GFIT_DATA_INK_STRAY_BITMAP_H

#include "data/image/box.h"

#include <stdbool.h>
#include <stdint.h>

enum { GFIT_BITMAP_SIDE = 64 };

/* Bit x of rows[y]. */
typedef struct {
    uint64_t rows[GFIT_BITMAP_SIDE];
} gfit_bitmap;

static inline bool gfit_bitmap_has(const gfit_bitmap *set, int x, int y) {
    return set->rows[y] >> x & 1;
}

static inline void gfit_bitmap_put(gfit_bitmap *set, int x, int y) {
    set->rows[y] |= UINT64_C(1) << x;
}

/* These change their first argument. */
void gfit_bitmap_unite(gfit_bitmap *set, const gfit_bitmap *other);
void gfit_bitmap_intersect(gfit_bitmap *set, const gfit_bitmap *other);
void gfit_bitmap_subtract(gfit_bitmap *set, const gfit_bitmap *other);
/* Adds each pixel's eight neighbours. */
void gfit_bitmap_dilate(gfit_bitmap *set);

int gfit_bitmap_area(const gfit_bitmap *set);
/* All zeros if it is empty. */
gfit_box gfit_bitmap_box(const gfit_bitmap *set);

/* Moves a connected component out of `set`. Returns false if none is left. */
bool gfit_bitmap_take_component(gfit_bitmap *set, gfit_bitmap *component);

#endif
