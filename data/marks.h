/* Marks: the connected patches of ink on an easel, and how much each looks like handwriting. */
#ifndef GFIT_DATA_MARKS_H
#define GFIT_DATA_MARKS_H

#include "data/easel.h"
#include "data/grain.h"

/* Sets `labels` and `marks`. A mark is made of the pixels of `mask` that are joined, also
 * diagonally, through positive pixels of `joins`: the mask itself, or a dilation of it. */
void gfit_label_marks(gfit_easel *easel, const gfit_plane *joins);

/* Sets `mask` to the pixels that stand out of the grain, with at least half the contrast of the
 * darkest within `reach`, and labels them. Faint and strong marks are thus both cut at mid-edge. */
void gfit_find_marks(gfit_easel *easel, gfit_grain grain, int reach);

/* The width of a ribbon with the mark's area and outline. */
float gfit_stroke_width(const gfit_mark *mark);

/* Whether the mark keeps within `margin` of one side, for at least `length` along it. Both are
 * shares of the picture. */
bool gfit_runs_along_side(const gfit_easel *easel, const gfit_mark *mark, float length,
                          float margin);

/* The mean contrast. */
static inline float gfit_mark_contrast(const gfit_mark *mark) {
    return mark->mass / (float)mark->area;
}

/* Whether the mark is a straight line along one side of the picture, or a frame round it. */
bool gfit_is_edge_line(const gfit_easel *easel, const gfit_mark *mark);
bool gfit_is_frame(const gfit_easel *easel, const gfit_mark *mark);

/* Whether the mark is large and solid, like a page on a desk. */
bool gfit_is_slab(const gfit_easel *easel, const gfit_mark *mark);

/* Whether the mark reaches two opposite sides, as a tightly cropped glyph does. */
bool gfit_is_tight(const gfit_easel *easel, const gfit_mark *mark);

/* Whether the picture itself has an edge all round the mark. */
bool gfit_has_true_edge(const gfit_mark *mark);

/* Whether the mark leans on the border more than a glyph would, even one that is tightly cropped,
 * and so comes in from outside: a shadow, a finger or the desk. */
bool gfit_intrudes(const gfit_easel *easel, const gfit_mark *mark);

/* From 0 to 1: how well the mark's shape and place suit a glyph. It is low for a blob, for what
 * leans on the border, for lines along the sides, and for a page. */
float gfit_mark_likelihood(const gfit_easel *easel, const gfit_mark *mark);

/* The likelihood times the length and the sharpness of the outline; 0 for grain and shading.
 * `range` is that of all the grey levels. */
float gfit_mark_score(const gfit_easel *easel, const gfit_mark *mark, gfit_grain grain,
                      float range);

#endif
