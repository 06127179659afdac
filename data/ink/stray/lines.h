/* Straight lines, solid or dotted, that run from one side of a thumbnail's ink to the other. */
#ifndef GFIT_DATA_INK_STRAY_LINES_H
#define GFIT_DATA_INK_STRAY_LINES_H

#include "data/ink/stray/thumbnail.h"

enum { GFIT_MAX_STRAY_LINES = 8 };

typedef struct {
    bool upright;     /* it runs from top to bottom, and x and y change places in what follows */
    float start, end; /* y at the first and last x of the ink */
    float width;      /* of its ink, on average, in pixels at the level */
    bool printed;     /* it is straighter and more even than a hand draws */
    bool runs_off;    /* the image, at both ends */
    gfit_bitmap hidden;
} gfit_stray_line;

/* Returns how many it found, the plainest first for each direction. */
int gfit_find_stray_lines(const gfit_thumbnail *thumbnail,
                          gfit_stray_line lines[GFIT_MAX_STRAY_LINES]);

#endif
