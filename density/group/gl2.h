/* GL+(2): real 2x2 matrices of positive determinant, with exp and log in closed form. */
#ifndef GFIT_DENSITY_GROUP_GL2_H
#define GFIT_DENSITY_GROUP_GL2_H

#include <stdbool.h>

/* m[row][column]. It acts on column vectors. */
typedef struct {
    double m[2][2];
} gfit_mat2;

static inline gfit_mat2 gfit_mat2_identity(void) {
    return (gfit_mat2){{{1, 0}, {0, 1}}};
}

/* From four numbers in row order. */
static inline gfit_mat2 gfit_mat2_read(const double *entries) {
    return (gfit_mat2){{{entries[0], entries[1]}, {entries[2], entries[3]}}};
}

static inline void gfit_mat2_write(gfit_mat2 a, double *entries) {
    for (int i = 0; i < 4; i++) entries[i] = a.m[i / 2][i % 2];
}

static inline double gfit_mat2_det(gfit_mat2 a) {
    return a.m[0][0] * a.m[1][1] - a.m[0][1] * a.m[1][0];
}

/* The squared Frobenius norm. */
static inline double gfit_mat2_norm2(gfit_mat2 a) {
    return a.m[0][0] * a.m[0][0] + a.m[0][1] * a.m[0][1] + a.m[1][0] * a.m[1][0] +
           a.m[1][1] * a.m[1][1];
}

static inline gfit_mat2 gfit_mat2_multiply(gfit_mat2 a, gfit_mat2 b) {
    gfit_mat2 product;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) product.m[i][j] = a.m[i][0] * b.m[0][j] + a.m[i][1] * b.m[1][j];
    return product;
}

static inline gfit_mat2 gfit_mat2_inverse(gfit_mat2 a) {
    const double r = 1 / gfit_mat2_det(a);
    return (gfit_mat2){{{r * a.m[1][1], -r * a.m[0][1]}, {-r * a.m[1][0], r * a.m[0][0]}}};
}

gfit_mat2 gfit_mat2_exp(gfit_mat2 x);

/* The principal logarithm. Returns false, leaving *out alone, if it is not real: the determinant
 * is not positive, or the eigenvalues are negative. */
bool gfit_mat2_log(gfit_mat2 a, gfit_mat2 *out);

/* |log(t^-1 a)|^2 in the Frobenius norm, the logarithm being complex at negative eigenvalues.
 * Nothing is rounded before the product, so matrices of small integers land on
 * the right side of the discontinuity at negative eigenvalues. */
double gfit_mat2_distance2(gfit_mat2 t, gfit_mat2 a);

/* The log density of the Haar measure dT / (det T)^2 in the coordinates x = log T; -inf if `x` is
 * not the principal logarithm of its exponential. */
double gfit_mat2_log_jacobian(gfit_mat2 x);

#endif
