/* The groups of maps that images are aligned by, and Gauss-Newton steps within them. */
#ifndef GFIT_CONGEAL_MOTION_H
#define GFIT_CONGEAL_MOTION_H

#include "congeal/kernels.h"

/* Finds the best step among those that are tangent to the group. It replaces the vector. */
void gfit_motion_solve(gfit_motion group, gfit_normal_equations *equations);

/* The member of the group that is nearest to a map. */
gfit_affine gfit_motion_nearest(gfit_motion group, gfit_affine map);

/* Entropy alone would shrink a stack to nothing. So the latent frame, which is arbitrary, is moved
 * until log a and t have mean zero. */
void gfit_remove_drift(gfit_affine *transforms, size_t count);

/* The circular mean of the maps' angles, or `otherwise` if they point every way. */
double gfit_mean_angle(const gfit_affine *maps, size_t count, double otherwise);

#endif
