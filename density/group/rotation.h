/* SO(n). A rotation turns n / 2 perpendicular planes, each through an angle from 0 to pi, and
 * |log R|^2 is twice the sum of their squares. Its coordinates are sqrt 2 times the entries of
 * log R below the diagonal. */
#ifndef GFIT_DENSITY_GROUP_ROTATION_H
#define GFIT_DENSITY_GROUP_ROTATION_H

#include <stddef.h>

static inline size_t gfit_rotation_dimension(size_t n) {
    return n * (n - 1) / 2;
}

/* The s of s R. */
double gfit_rotation_scale(const double *a, size_t n);
/* Either unit quaternion of the R of s R, for n of 2 or 3. */
void gfit_rotation_quaternion(const double *a, size_t n, double quaternion[4]);

double gfit_rotation_log_norm2(const double *r, size_t n);
/* At a half turn, any of the shortest logarithms. */
void gfit_rotation_log(const double *r, size_t n, double *x);
void gfit_rotation_exp(const double *x, size_t n, double *r);
/* The log density of the uniform distribution at `x`; -inf if an angle is past pi. */
double gfit_rotation_log_jacobian(const double *x, size_t n);
/* Of SO(n), in the metric of the coordinates. */
double gfit_rotation_log_volume(size_t n);

#endif
