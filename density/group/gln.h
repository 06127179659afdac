/* GL+(n): real n x n matrices of positive determinant, in row order, for n up to 6. */
#ifndef GFIT_DENSITY_GROUP_GLN_H
#define GFIT_DENSITY_GROUP_GLN_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

enum { GFIT_MAX_ORDER = 6, GFIT_MAX_ENTRIES = GFIT_MAX_ORDER * GFIT_MAX_ORDER };

/* The principal logarithm jumps where eigenvalues reach the negative axis. A matrix that a
 * relative change this small would put there is taken to be there. */
#define GFIT_NEGATIVE_AXIS_TOLERANCE (64 * DBL_EPSILON)

/* -inf unless the determinant is positive by more than rounding could account for. */
double gfit_gln_log_det(const double *a, size_t n);

/* `a` has a finite gfit_gln_log_det. In both, `out` is not the input. */
void gfit_gln_inverse(const double *a, size_t n, double *out);
void gfit_gln_exp(const double *x, size_t n, double *out);

/* The squared Frobenius norm of the principal logarithm, which is complex if an eigenvalue is
 * negative. Infinite for a singular matrix. */
double gfit_gln_log_norm2(const double *a, size_t n);

/* The principal logarithm itself. Returns false if it is not real. */
bool gfit_gln_log(const double *a, size_t n, double *out);

/* The log density of the Haar measure dT / (det T)^n in the coordinates x = log T; -inf if `x` is
 * not the principal logarithm of its exponential. */
double gfit_gln_log_jacobian(const double *x, size_t n);

#endif
