/* LAPACK reads these matrices as their transposes, which changes no determinant or eigenvalue and
 * transposes the inverse back into row order. */
#include "density/group/gln.h"

#include "density/numeric/dense.h"

#include <lapacke.h>
#include <math.h>
#include <string.h>

/* An elimination that leaves less than this share of what it started from has left only noise. */
static const double CANCELLED = 8 * DBL_EPSILON;

/* With |X| at most 1/4, the first term of exp X left out is below 3e-18. */
enum { EXP_TERMS = 12 };
static const double EXP_RADIUS = 0.25;

enum { WORK_SIZE = 8 * GFIT_MAX_ORDER };

static double log_det_2x2(const double *a) {
    const double diagonal = a[0] * a[3], det = diagonal - a[1] * a[2];
    return det > CANCELLED * fabs(diagonal) ? log(det) : -INFINITY;
}

/* Scales n entries, `step` apart, so that the largest is 1. Returns the log of what it was. */
static double equilibrate(double *line, size_t step, size_t n) {
    double largest = DBL_MIN;
    for (size_t i = 0; i < n; i++) largest = fmax(largest, fabs(line[i * step]));
    for (size_t i = 0; i < n; i++) line[i * step] /= largest;
    return log(largest);
}

double gfit_gln_log_det(const double *a, size_t n) {
    if (n == 2) return log_det_2x2(a);
    double lu[GFIT_MAX_ENTRIES] = {0}, log_det = 0;
    memcpy(lu, a, n * n * sizeof *a);
    for (size_t i = 0; i < n; i++) log_det += equilibrate(lu + i * n, 1, n);
    for (size_t j = 0; j < n; j++) log_det += equilibrate(lu + j, n, n);

    const lapack_int order = (lapack_int)n;
    lapack_int swaps[GFIT_MAX_ORDER];
    LAPACKE_dgetrf_work(LAPACK_COL_MAJOR, order, order, lu, order, swaps);
    bool negative = false;
    for (lapack_int i = 0; i < order; i++) {
        const double pivot = lu[i * order + i];
        if (!(fabs(pivot) > CANCELLED * order)) return -INFINITY;
        negative ^= (pivot < 0) != (swaps[i] != i + 1);
        log_det += log(fabs(pivot));
    }
    return negative ? -INFINITY : log_det;
}

void gfit_gln_inverse(const double *a, size_t n, double *out) {
    if (n == 2) {
        const double r = 1 / (a[0] * a[3] - a[1] * a[2]);
        memcpy(out, (double[]){r * a[3], -r * a[1], -r * a[2], r * a[0]}, 4 * sizeof *out);
        return;
    }
    const lapack_int order = (lapack_int)n;
    lapack_int swaps[GFIT_MAX_ORDER];
    double work[WORK_SIZE];
    memcpy(out, a, n * n * sizeof *a);
    LAPACKE_dgetrf_work(LAPACK_COL_MAJOR, order, order, out, order, swaps);
    LAPACKE_dgetri_work(LAPACK_COL_MAJOR, order, out, order, swaps, work, WORK_SIZE);
}

/* exp X = exp(X / 2^k)^(2^k), with the Taylor series in Horner's form. */
void gfit_gln_exp(const double *x, size_t n, double *out) {
    int squarings;
    frexp(fmax(sqrt(gfit_dot(x, x, n * n)) / EXP_RADIUS, 1), &squarings);
    double product[GFIT_MAX_ENTRIES] = {0};
    gfit_dense_diagonal(1, n, out);
    for (int term = EXP_TERMS; term > 0; term--) {
        gfit_dense_multiply(x, out, n, product);
        const double factor = ldexp(1.0 / term, -squarings);
        for (size_t i = 0; i < n * n; i++) out[i] = factor * product[i];
        for (size_t i = 0; i < n; i++) out[i * n + i] += 1;
    }
    for (int k = 0; k < squarings; k++) {
        gfit_dense_multiply(out, out, n, product);
        memcpy(out, product, n * n * sizeof *out);
    }
}

/* The product over pairs of eigenvalues of |sinh d / d|^2, with d half their difference.
 * |sinh(u + iv)|^2 = sinh^2 u + sin^2 v. */
double gfit_gln_log_jacobian(const double *x, size_t n) {
    const lapack_int order = (lapack_int)n;
    double copy[GFIT_MAX_ENTRIES], re[GFIT_MAX_ORDER], im[GFIT_MAX_ORDER], work[WORK_SIZE];
    memcpy(copy, x, n * n * sizeof *x);
    if (LAPACKE_dgeev_work(LAPACK_COL_MAJOR, 'N', 'N', order, copy, order, re, im, NULL, 1, NULL, 1,
                           work, WORK_SIZE) != 0)
        return -INFINITY;
    double jacobian = 1;
    for (size_t i = 0; i < n; i++) {
        if (fabs(im[i]) >= M_PI) return -INFINITY;
        for (size_t j = 0; j < i; j++) {
            const double u = (re[i] - re[j]) / 2, v = (im[i] - im[j]) / 2, size = u * u + v * v;
            if (size > 0) jacobian *= (sinh(u) * sinh(u) + sin(v) * sin(v)) / size;
        }
    }
    return log(jacobian);
}
