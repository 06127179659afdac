/* Grey images of real numbers, and the filters that ink is found with. */
#ifndef GFIT_DATA_IMAGE_PLANE_H
#define GFIT_DATA_IMAGE_PLANE_H

#include "data/image/raster.h"

/* `height` rows of `width` values, in grey levels of the picture. A function that writes a plane
 * also sets its sides; the caller provides the room. */
typedef struct {
    int width, height;
    float *at;
} gfit_plane;

static inline int gfit_plane_area(const gfit_plane *plane) {
    return plane->width * plane->height;
}

static inline float *gfit_plane_row(const gfit_plane *plane, int y) {
    return plane->at + (ptrdiff_t)y * plane->width;
}

static inline gfit_box gfit_plane_box(const gfit_plane *plane) {
    return (gfit_box){0, 0, plane->width, plane->height};
}

/* The longer side. */
static inline int gfit_plane_extent(const gfit_plane *plane) {
    return gfit_max(plane->width, plane->height);
}

/* How many blocks of `block` pixels cover `side`. */
static inline int gfit_blocks(int side, int block) {
    return (side + block - 1) / block;
}

typedef struct {
    float lowest, highest;
} gfit_range;

gfit_range gfit_plane_range(const gfit_plane *plane, gfit_box box);
/* The mean along the four sides of a box. */
float gfit_plane_mean_round(const gfit_plane *plane, gfit_box box);

/* Averages the raster in squares of `block` pixels, into one plane for each of its colours. */
void gfit_plane_reduce(const gfit_raster *raster, int block, gfit_plane colours[]);
/* The weights of red, green and blue in grey (ITU-R BT.601). */
#define GFIT_LUMA 0.299F, 0.587F, 0.114F
/* The sum of `count` planes, each times its weight. */
void gfit_plane_mix(const gfit_plane planes[], const float weights[], int count, gfit_plane *out);
void gfit_plane_copy(const gfit_plane *plane, gfit_plane *out);
void gfit_plane_transpose(const gfit_plane *plane, gfit_plane *out);

/* The rest work in place. */
void gfit_plane_negate(gfit_plane *plane);
void gfit_plane_halve(gfit_plane *plane);
/* The binomial filter 1 2 1 along both axes, which adds a variance of one half. */
void gfit_plane_blur(gfit_plane *plane, gfit_plane *spare);
/* Each value becomes the highest within the given distances of it. */
void gfit_plane_dilate(gfit_plane *plane, int reach_x, int reach_y);

/* A window shrinks to fit the plane, and stays inside it but for the sides that it may overhang. */
enum { GFIT_LEFT = 1, GFIT_RIGHT = 2, GFIT_TOP = 4, GFIT_BOTTOM = 8 };
typedef struct {
    int width, height;
    unsigned overhang;
} gfit_window;

/* Fills every dark valley that the window does not fit into, and leaves all else, steps and
 * slopes included, as it is. Along each axis the window may overhang one side at most. */
void gfit_plane_close(gfit_plane *plane, gfit_window window);

#endif
