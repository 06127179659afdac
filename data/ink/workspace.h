/* The working memory for finding ink: a copy of a picture, and what each step derives from it. */
#ifndef GFIT_DATA_INK_WORKSPACE_H
#define GFIT_DATA_INK_WORKSPACE_H

#include "data/image/plane.h"

/* The longest side of a copy in which to find one glyph. One that is a fiftieth of the picture
 * across still shows its shape. */
enum { GFIT_WORKING_SIDE = 768 };

/* The width of a picture's margin, as a share of its side. */
#define GFIT_MARGIN 0.1F

/* A connected patch of ink. Lengths are in pixels of the copy, counted along the axes. */
typedef struct {
    gfit_box box;
    int area;
    int outline;   /* the length of its edge against paper */
    int border;    /* the length of its edge against the picture's border */
    int in_margin; /* how many of its pixels lie in the picture's margin */
    int darkest;   /* the index of its pixel with the most contrast */
    float mass;    /* the sum of its contrast */
    float steps;   /* the sum, along its outline, of the rise in `grey` */
    float falls;   /* and of the fall in `contrast`, which is the same at a true edge */
    bool kept;     /* it was chosen as writing */
} gfit_component;

typedef struct {
    int longest_side;      /* of a copy; a larger picture is reduced by a whole factor */
    int block;             /* pixels of the picture to one of the copy, each way */
    gfit_plane colours[3]; /* the copy */
    gfit_plane grey;       /* the colours mixed so that ink is lower than paper */
    gfit_plane paper;      /* `grey` as it would be without ink */
    gfit_plane contrast;   /* paper minus grey */
    gfit_plane mask;       /* positive where there is ink */
    gfit_plane spare;
    int *labels; /* for each pixel, its component's index plus 1, or 0 */
    int *queue;
    gfit_component *components;
    int component_count, most_components;
} gfit_ink_workspace;

/* Whether a copy is large enough to be blurred against noise, without closing up a glyph. */
static inline bool gfit_can_spare_detail(const gfit_plane *plane) {
    enum { LEAST_SIDE = 64 };
    return gfit_plane_extent(plane) >= LEAST_SIDE;
}

/* Has room for this raster and for any part of it. Returns null if memory runs out. */
gfit_ink_workspace *gfit_ink_workspace_new(const gfit_raster *raster, int longest_side);
void gfit_ink_workspace_free(gfit_ink_workspace *work);

/* Sets `block` and `colours`. */
void gfit_ink_workspace_load(gfit_ink_workspace *work, const gfit_raster *raster);
/* Sets `grey` to the mean of the first `colours` colours. */
void gfit_ink_workspace_mix_evenly(gfit_ink_workspace *work, int colours);

#endif
