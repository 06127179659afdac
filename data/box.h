/* Rectangles of whole pixels. */
#ifndef GFIT_DATA_BOX_H
#define GFIT_DATA_BOX_H

#include <limits.h>

/* Columns from `left` up to but not including `right`, and rows likewise. */
typedef struct {
    int left, top, right, bottom;
} gfit_box;

/* Its union with any box is that box. */
#define GFIT_NO_BOX ((gfit_box){INT_MAX, INT_MAX, INT_MIN, INT_MIN})

static inline int gfit_lesser(int a, int b) {
    return a < b ? a : b;
}

static inline int gfit_greater(int a, int b) {
    return a > b ? a : b;
}

static inline int gfit_box_width(gfit_box box) {
    return box.right - box.left;
}

static inline int gfit_box_height(gfit_box box) {
    return box.bottom - box.top;
}

/* The longer side. */
static inline int gfit_box_extent(gfit_box box) {
    return gfit_greater(gfit_box_width(box), gfit_box_height(box));
}

static inline gfit_box gfit_box_union(gfit_box a, gfit_box b) {
    return (gfit_box){gfit_lesser(a.left, b.left), gfit_lesser(a.top, b.top),
                      gfit_greater(a.right, b.right), gfit_greater(a.bottom, b.bottom)};
}

/* The box with a margin all round, as far as a picture of `width` by `height` allows. */
static inline gfit_box gfit_box_grow(gfit_box box, int margin, int width, int height) {
    return (gfit_box){gfit_greater(box.left - margin, 0), gfit_greater(box.top - margin, 0),
                      gfit_lesser(box.right + margin, width),
                      gfit_lesser(box.bottom + margin, height)};
}

#endif
