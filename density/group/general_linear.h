/* GL+(n) as a family of groups, and the invariant kernel on it. */
#ifndef GFIT_DENSITY_GROUP_GENERAL_LINEAR_H
#define GFIT_DENSITY_GROUP_GENERAL_LINEAR_H

#include "density/group/linear_group.h"

extern const gfit_linear_group gfit_gl2_group, gfit_gln_group;

/* n = 2, exactly. */
gfit_group_kernel gfit_gl2_kernel(size_t n, double h);
void gfit_gl2_kernel_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *matrix);

/* Any n, by importance sampling from fixed streams. Matrices with negative eigenvalues are left
 * out: up to h = 1 they hold under 0.03% of the mass. For n = 1 it is exact at any h. */
gfit_group_kernel gfit_gln_kernel(size_t n, double h);
/* With a standard error of at most 0.2%. */
double gfit_gln_kernel_log_normaliser(const gfit_group_kernel *kernel);
void gfit_gln_kernel_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *matrix);

#endif
