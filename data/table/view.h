/* A plane as the rules of one direction see it, so that the same code serves rows and columns. */
#ifndef GFIT_DATA_TABLE_VIEW_H
#define GFIT_DATA_TABLE_VIEW_H

#include "data/image/plane.h"

/* The direction of a rule. `!axis` is the other. */
enum { GFIT_HORIZONTAL, GFIT_VERTICAL, GFIT_AXES };

/* A position is `along` the rules, up to `length`, and `across` them, up to `breadth`. */
typedef struct {
    int length, breadth;
    ptrdiff_t along, across; /* values to the next pixel each way */
    float *origin;
} gfit_axis_view;

static inline gfit_axis_view gfit_view_of(const gfit_plane *plane, int axis) {
    if (axis == GFIT_HORIZONTAL)
        return (gfit_axis_view){plane->width, plane->height, 1, plane->width, plane->at};
    return (gfit_axis_view){plane->height, plane->width, plane->width, 1, plane->at};
}

static inline bool gfit_view_holds(const gfit_axis_view *view, int along, int across) {
    return along >= 0 && along < view->length && across >= 0 && across < view->breadth;
}

static inline float *gfit_view_address(const gfit_axis_view *view, int along, int across) {
    return view->origin + along * view->along + across * view->across;
}

/* There is no contrast outside the plane. */
static inline float gfit_view_pixel(const gfit_axis_view *view, int along, int across) {
    return gfit_view_holds(view, along, across) ? *gfit_view_address(view, along, across) : 0;
}

static inline int gfit_floor(float value) {
    const int whole = (int)value;
    return whole - (value < (float)whole);
}

/* Interpolates across. The centre of pixel i is at i + 1/2. */
static inline float gfit_view_sample(const gfit_axis_view *view, int along, float across) {
    const int before = gfit_floor(across - 0.5F);
    const float share = across - 0.5F - (float)before;
    return (1 - share) * gfit_view_pixel(view, along, before) +
           share * gfit_view_pixel(view, along, before + 1);
}

#endif
