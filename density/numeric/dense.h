/* Small dense matrices, n x n in row order. The online estimator factors millions of them, mostly
 * 2x2 or 4x4, where a call into LAPACK costs more than the arithmetic. */
#ifndef GFIT_DENSITY_NUMERIC_DENSE_H
#define GFIT_DENSITY_NUMERIC_DENSE_H

#include "base/random.h"

#include <stdbool.h>

static inline double gfit_dot(const double *a, const double *b, size_t n) {
    double sum = 0;
    for (size_t i = 0; i < n; i++) sum += a[i] * b[i];
    return sum;
}

static inline bool gfit_dense_equal(const double *a, const double *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i]) return false;
    return true;
}

/* In these three, `out` is none of the inputs. */
void gfit_dense_multiply(const double *a, const double *b, size_t n, double *out);
/* out = A x, for an A of `rows` x n. */
static inline void gfit_dense_apply(const double *a, size_t rows, const double *x, size_t n,
                                    double *out) {
    for (size_t i = 0; i < rows; i++) out[i] = gfit_dot(a + i * n, x, n);
}

/* out = (L L')^-1 */
void gfit_cholesky_inverse(const double *factor, size_t n, double *out);

/* out = scale I */
void gfit_dense_diagonal(double scale, size_t n, double *out);

/* Replaces a covariance by the lower-triangular L with L L' equal to it. A pivot lost to rounding
 * is raised to the rounding error. Returns false if the matrix is plainly not positive definite. */
bool gfit_cholesky(double *a, size_t n);
/* x <- L^-1 x */
void gfit_cholesky_whiten(const double *factor, size_t n, double *x);
/* log det L */
double gfit_cholesky_log_det(const double *factor, size_t n);
/* The log density of N(0, L L') at its mean. */
double gfit_cholesky_log_peak(const double *factor, size_t n);
/* The geometric mean of the eigenvalues of L L'. */
double gfit_cholesky_mean_variance(const double *factor, size_t n);
/* A draw from N(mean, L L'). */
void gfit_cholesky_draw(const double *factor, size_t n, const double *mean, gfit_rng *rng,
                        double *out);

#endif
