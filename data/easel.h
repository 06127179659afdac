/* The working memory for finding ink: a reduced copy of a picture, and what is derived from it. */
#ifndef GFIT_DATA_EASEL_H
#define GFIT_DATA_EASEL_H

#include "data/plane.h"

/* A copy's longer side at most. A glyph a fiftieth of the picture across still shows its shape. */
enum { GFIT_EASEL_SIDE = 768 };

/* A connected patch of ink. Lengths are in pixels of the copy, counted along the axes. */
typedef struct {
    gfit_box box;
    int area;
    int outline;   /* the length of its edge against paper */
    int border;    /* the length of its edge against the picture's border */
    int in_margin; /* how many of its pixels lie in the picture's outer tenth */
    int darkest;   /* the index of its pixel with the most contrast */
    float mass;    /* the sum of its contrast */
    float steps;   /* the sum, along its outline, of the rise in `grey` */
    float falls;   /* and of the fall in `contrast`, which is the same at a true edge */
    bool kept;     /* it is part of the glyph */
} gfit_mark;

typedef struct {
    int block;             /* pixels of the picture to one of the copy, each way */
    gfit_plane colours[3]; /* the copy */
    gfit_plane grey;       /* the colours mixed so that ink is lower than paper */
    gfit_plane paper;      /* `grey` as it would be without ink */
    gfit_plane contrast;   /* paper minus grey */
    gfit_plane mask;       /* positive where there is ink */
    gfit_plane spare;
    int *labels; /* for each pixel, its mark's index plus 1, or 0 */
    int *queue;
    gfit_mark *marks;
    int mark_count;
} gfit_easel;

/* Whether a copy is large enough to be blurred against grain, without closing up a glyph. */
static inline bool gfit_can_spare_detail(const gfit_plane *plane) {
    enum { LEAST_SIDE = 64 };
    return gfit_plane_extent(plane) >= LEAST_SIDE;
}

/* Has room for this raster and for any part of it. Returns null if memory runs out. */
gfit_easel *gfit_easel_new(const gfit_raster *raster);
void gfit_easel_free(gfit_easel *easel);

/* Sets `block` and `colours`. */
void gfit_easel_load(gfit_easel *easel, const gfit_raster *raster);
/* Sets `grey` to the mean of the first `colours` colours. */
void gfit_easel_mix_evenly(gfit_easel *easel, int colours);
/* Sets `paper` and `contrast` from `grey`. Ink is whatever the window does not fit into, so at a
 * side that the window may overhang, a shadow or a strip of desk is paper however narrow. */
void gfit_easel_lift_ink(gfit_easel *easel, gfit_window window);

#endif
