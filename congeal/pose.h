/* A glyph's pose: the part of its transform that its second moments give away. */
#ifndef GFIT_CONGEAL_POSE_H
#define GFIT_CONGEAL_POSE_H

#include "density/group/gl2.h"

#include <glyphfit/congeal.h>

/* The covariance of the ink about the glyph's centre. */
gfit_mat2 gfit_spread(const uint8_t *glyph);

/* The sampling map that turns a glyph back by `tilt` radians, removes its slant, and brings it to a
 * standard size and half way to a square. Moments cannot tell a tilt from a slant, so the caller
 * chooses the tilt. */
gfit_affine gfit_pose(gfit_mat2 spread, double tilt);

#endif
