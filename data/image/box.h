/* Rectangles of whole pixels. */
#ifndef GFIT_DATA_IMAGE_BOX_H
#define GFIT_DATA_IMAGE_BOX_H

#include "base/arithmetic.h"

#include <limits.h>

/* Columns from `left` up to but not including `right`, and rows likewise. */
typedef struct {
    int left, top, right, bottom;
} gfit_box;

/* Its union with any box is that box. */
#define GFIT_NO_BOX ((gfit_box){INT_MAX, INT_MAX, INT_MIN, INT_MIN})

static inline int gfit_box_width(gfit_box box) {
    return box.right - box.left;
}

static inline int gfit_box_height(gfit_box box) {
    return box.bottom - box.top;
}

/* The longer side. */
static inline int gfit_box_extent(gfit_box box) {
    return gfit_max(gfit_box_width(box), gfit_box_height(box));
}

static inline gfit_box gfit_box_union(gfit_box a, gfit_box b) {
    return (gfit_box){gfit_min(a.left, b.left), gfit_min(a.top, b.top), gfit_max(a.right, b.right),
                      gfit_max(a.bottom, b.bottom)};
}

static inline gfit_box gfit_box_scale(gfit_box box, int factor) {
    return (gfit_box){box.left * factor, box.top * factor, box.right * factor, box.bottom * factor};
}

static inline gfit_box gfit_box_shift(gfit_box box, int x, int y) {
    return (gfit_box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

/* The wider of the gaps along the two axes; negative if the boxes overlap. */
static inline int gfit_box_gap(gfit_box a, gfit_box b) {
    return gfit_max(gfit_max(a.left - b.right, b.left - a.right),
                    gfit_max(a.top - b.bottom, b.top - a.bottom));
}

enum { GFIT_SIDES = 4 };

/* The box's outermost column or row; sides are numbered from 0 in the order of its members. */
static inline gfit_box gfit_box_side(gfit_box box, int side) {
    const gfit_box sides[GFIT_SIDES] = {
        {box.left, box.top, box.left + 1, box.bottom},
        {box.left, box.top, box.right, box.top + 1},
        {box.right - 1, box.top, box.right, box.bottom},
        {box.left, box.bottom - 1, box.right, box.bottom},
    };
    return sides[side];
}

/* The box with a margin all round, as far as a picture of `width` by `height` allows. */
static inline gfit_box gfit_box_grow(gfit_box box, int margin, int width, int height) {
    return (gfit_box){gfit_max(box.left - margin, 0), gfit_max(box.top - margin, 0),
                      gfit_min(box.right + margin, width), gfit_min(box.bottom + margin, height)};
}

#endif
