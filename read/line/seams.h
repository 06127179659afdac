/* Seams: cheap ways from the top of a component to its bottom, along which glyphs may part. */
#ifndef GFIT_READ_LINE_SEAMS_H
#define GFIT_READ_LINE_SEAMS_H

#include "data/image/plane.h"

typedef struct {
    int *columns;  /* for each row, the first column to its right */
    float crossed; /* the ink along it */
    float mass;    /* the ink to its left */
} gfit_seam;

/* In pixels, and sums of ink. */
typedef struct {
    float most_crossed;
    float least_mass; /* between two seams, or a seam and an end */
    int least_spacing;
} gfit_seam_limits;

/* From left to right. The columns of all lie in one block, `storage`. */
typedef struct {
    gfit_seam *at;
    size_t count;
    int *storage;
} gfit_seams;

/* Returns false if memory runs out. Free *seams in any case. */
bool gfit_find_seams(const gfit_plane *ink, gfit_seam_limits limits, gfit_seams *seams);
void gfit_seams_free(gfit_seams *seams);

#endif
