#include "data/ink/choose/border.h"

#include <string.h>

/* The shares of the inner picture's outline and area that may have the border's colour. */
static const double MOST_ON_OUTLINE = 0.1, MOST_INSIDE = 0.25;

static bool matches(const gfit_raster *raster, int x, int y, const uint8_t *colour) {
    return memcmp(gfit_raster_at(raster, x, y), colour, (size_t)raster->colours) == 0;
}

static double share_of(const gfit_raster *raster, gfit_box box, const uint8_t *colour) {
    size_t count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) count += matches(raster, x, y, colour);
    return (double)count / gfit_box_width(box) / gfit_box_height(box);
}

/* Strips off whole rows and columns of the first pixel's colour, until too little is left. */
static bool trim(const gfit_raster *raster, gfit_box *box) {
    int *const edges[] = {&box->left, &box->top, &box->right, &box->bottom};
    for (int side = 0; side < GFIT_SIDES; side++)
        while (share_of(raster, gfit_box_side(*box, side), raster->origin) == 1) {
            *edges[side] += side < 2 ? 1 : -1;
            if (3 * gfit_box_width(*box) <= raster->width ||
                3 * gfit_box_height(*box) <= raster->height)
                return false;
        }
    return true;
}

gfit_box gfit_inside_border(const gfit_raster *raster) {
    const gfit_box whole = gfit_raster_box(raster);
    gfit_box box = whole;
    if (!trim(raster, &box)) return whole;
    const bool beside = box.left > 0 && box.right < whole.right;
    const bool above_and_below = box.top > 0 && box.bottom < whole.bottom;
    if (!beside && !above_and_below) return whole;
    /* Two bands that something joins are the strokes of a tightly cropped H or Z. */
    const double most = beside && above_and_below ? MOST_ON_OUTLINE : 0;
    for (int side = 0; side < GFIT_SIDES; side++)
        if (share_of(raster, gfit_box_side(box, side), raster->origin) > most) return whole;
    return share_of(raster, box, raster->origin) <= MOST_INSIDE ? box : whole;
}
