/* Ridges: where something long and thin may pass through each narrow strip of a page. */
#ifndef GFIT_DATA_TABLE_RIDGES_H
#define GFIT_DATA_TABLE_RIDGES_H

#include "data/table/view.h"

/* The pixels along a rule that are averaged into one strip. */
enum { GFIT_STRIP = 4 };

/* A peak in a strip's profile of contrast. */
typedef struct {
    float across, width; /* its middle and its extent, at half its strength */
    float strength;      /* how far it rises above the higher of the valleys beside it */
    float clutter;       /* the strength of the weaker ridge beside it, or the least of any */
    bool taken;          /* by a rule */
} gfit_ridge;

typedef struct {
    gfit_plane profiles; /* a row for each strip */
    int *starts;         /* in `at`, of each strip's ridges, and one more for the end */
    gfit_ridge *at;      /* in order across */
} gfit_ridges;

/* Returns false if memory runs out. Free *out either way. */
bool gfit_find_ridges(const gfit_axis_view *view, gfit_ridges *out);
void gfit_ridges_free(gfit_ridges *ridges);

/* The strip's nearest ridge that is not taken, or null if none is within `reach`. */
gfit_ridge *gfit_ridge_near(const gfit_ridges *ridges, int strip, float across, float reach);

#endif
