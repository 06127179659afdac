/* What an estimator needs of a family of groups of n x n matrices, which are in row order.
 * docs/density.md states each Haar measure and derives each normaliser. */
#ifndef GFIT_DENSITY_GROUP_LINEAR_GROUP_H
#define GFIT_DENSITY_GROUP_LINEAR_GROUP_H

#include "base/random.h"

#include <stdbool.h>

/* The invariant kernel at the identity, exp(-|log T|^2 / 2h) / C(h) on the Haar measure. */
typedef struct {
    size_t n;
    double h;
    double log_normaliser; /* log C(h): at least smooth in h, so good for choosing h */
    union {
        struct {
            double positive, negative, complex_pair; /* C(h) / (2 pi h)^2, by T's eigenvalues */
        } mass;
        struct {
            double stretch, spin; /* variances, in units of h */
            double weight_bound;
        } proposal;
    };
} gfit_group_kernel;

typedef struct {
    /* Whether the members are rotations, perhaps scaled. Those have no volume among the matrices,
     * and their Haar measure is relative to the uniform distribution. */
    bool rotations;
    /* Why a matrix of finite entries is no member, as a phrase; null if it is one, to rounding. */
    const char *(*fault)(const double *a, size_t n);
    /* Moves it to the nearest member; null if rounding cannot take a matrix off the group. */
    void (*project)(double *a, size_t n);
    /* |log(t^-1 a)|^2 in the Frobenius norm, given the inverse of `t` too. */
    double (*distance2)(const double *t, const double *inverse, const double *a, size_t n);

    /* `x` is the principal logarithm in an orthonormal basis. False if that is not real. */
    bool (*log)(const double *a, size_t n, double *x);
    void (*exp)(const double *x, size_t n, double *a);
    /* The log density of the Haar measure at `x`; -inf if `x` is no principal logarithm. */
    double (*log_jacobian)(const double *x, size_t n);

    gfit_group_kernel (*kernel)(size_t n, double h);
    /* A better log C(h) than the kernel holds; null if that is exact. */
    double (*refined_log_normaliser)(const gfit_group_kernel *kernel);
    void (*draw)(const gfit_group_kernel *kernel, gfit_rng *rng, double *a);
} gfit_linear_group;

#endif
