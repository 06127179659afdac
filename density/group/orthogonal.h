/* Two families of groups: SO(n), and the scaled rotations s R with s > 0. The coordinates of s R
 * are sqrt n ln s and then those of R, and its Haar measure is dR ds / s. */
#ifndef GFIT_DENSITY_GROUP_ORTHOGONAL_H
#define GFIT_DENSITY_GROUP_ORTHOGONAL_H

#include "density/group/linear_group.h"

extern const gfit_linear_group gfit_rotation_group, gfit_scaled_rotation_group;

/* How far R'R may be from I, in any entry. Four decimals move it by less. */
#define GFIT_ROUNDING_TOLERANCE 2e-4

#endif
