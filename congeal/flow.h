/* The smooth, non-rigid bend that is left between two glyphs after affine alignment. */
#ifndef GFIT_CONGEAL_FLOW_H
#define GFIT_CONGEAL_FLOW_H

#include "congeal/kernels.h"

/* A glyph, and the sampling map that lays it over the other. */
typedef struct {
    const gfit_pyramid *pyramid;
    gfit_affine sampling;
} gfit_placed;

/* Bends both glyphs, equally and in opposite directions, until they meet half way, and draws them
 * there at full size and unit norm. Returns the strain: the squared gradient of the displacement,
 * averaged over the ink. `statistics` may be null. */
double gfit_meet(const gfit_placed glyphs[2], gfit_full_plane met[2],
                 gfit_bend_statistics *statistics);

#endif
