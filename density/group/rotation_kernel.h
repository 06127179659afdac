/* The invariant kernel on SO(n), relative to the uniform distribution. It is exact at any h. */
#ifndef GFIT_DENSITY_GROUP_ROTATION_KERNEL_H
#define GFIT_DENSITY_GROUP_ROTATION_KERNEL_H

#include "density/group/linear_group.h"

gfit_group_kernel gfit_rotation_kernel(size_t n, double h);
void gfit_rotation_kernel_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *r);

#endif
