/* log A and its norm, by the Schur form and inverse scaling and squaring.
 *
 * A = Z T Z* with Z unitary and T triangular, so |log A| = |log T|. Square roots bring T near I,
 * where a series converges, and log T = 2^k log T^(1/2^k). No step divides by a difference of
 * eigenvalues, so repeated ones need no care. */
#include "density/group/gln.h"

#include <complex.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

typedef struct {
    size_t n;
    double complex at[GFIT_MAX_ORDER][GFIT_MAX_ORDER];
} triangle;

/* Z, which has the same storage but is full. */
typedef triangle unitary;

/* With |T - I| at most 1/2, the series is in a matrix of norm at most 1/3, and the first term left
 * out is below 1e-13 of the sum. */
static const double SERIES_RADIUS = 0.5;
enum { SERIES_TERMS = 12 };

/* Each root halves the logarithm, and this many bring any finite one within the radius. */
enum { MAX_ROOTS = DBL_MAX_EXP };

enum { WORK_SIZE = 8 * GFIT_MAX_ORDER };

static double modulus2(double complex z) {
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

/* |T - shift I|^2 */
static double shifted_norm2(const triangle *t, double shift) {
    double sum = 0;
    for (size_t i = 0; i < t->n; i++)
        for (size_t j = i; j < t->n; j++) sum += modulus2(t->at[i][j] - (i == j ? shift : 0));
    return sum;
}

static void rotate_columns(triangle *t, size_t k, double x, double complex y) {
    for (size_t i = 0; i < t->n; i++) {
        const double complex left = t->at[i][k], right = t->at[i][k + 1];
        t->at[i][k] = x * left + y * right;
        t->at[i][k + 1] = y * left + x * right;
    }
}

/* Makes the block [a b; c a] at row k, in which bc < 0, triangular. Its eigenvalues are
 * a +- i sqrt|bc|, and (sign(b) sqrt|b|, i sqrt|c|) is an eigenvector of the first. */
static void triangulate_block(triangle *t, unitary *z, size_t k, double rounding) {
    const double a = creal(t->at[k][k]);
    double b = creal(t->at[k][k + 1]), c = creal(t->at[k + 1][k]);
    if (a < 0 && fmin(fabs(b), fabs(c)) <= rounding) *(fabs(b) < fabs(c) ? &b : &c) = 0;
    const double size = fabs(b) + fabs(c), x = copysign(sqrt(fabs(b) / size), b);
    const double complex y = I * sqrt(fabs(c) / size);
    rotate_columns(t, k, x, y);
    if (z) rotate_columns(z, k, x, y);
    for (size_t j = 0; j < t->n; j++) {
        const double complex upper = t->at[k][j], lower = t->at[k + 1][j];
        t->at[k][j] = x * upper - y * lower;
        t->at[k + 1][j] = x * lower - y * upper;
    }
    const double imaginary = sqrt(fabs(b)) * sqrt(fabs(c));
    t->at[k][k] = a + I * imaginary;
    t->at[k + 1][k + 1] = imaginary > 0 ? a - I * imaginary : a;
    t->at[k + 1][k] = 0;
}

/* By way of the real Schur form, which keeps real eigenvalues exactly real: from the complex one,
 * rounding would scatter negative eigenvalues to both sides of the logarithm's cut. LAPACK sees
 * the transpose, whose logarithm is the transpose of the one wanted. `z` may be null. */
static bool schur_form(const double *a, size_t n, triangle *t, unitary *z) {
    const lapack_int order = (lapack_int)n;
    double real[GFIT_MAX_ENTRIES], re[GFIT_MAX_ORDER], im[GFIT_MAX_ORDER], work[WORK_SIZE];
    double vectors[GFIT_MAX_ENTRIES], largest = 0;
    for (size_t i = 0; i < n * n; i++) {
        if (!isfinite(a[i])) return false;
        largest = fmax(largest, fabs(a[i]));
    }
    memcpy(real, a, n * n * sizeof *a);
    lapack_int selected;
    if (LAPACKE_dgees_work(LAPACK_COL_MAJOR, z ? 'V' : 'N', 'N', NULL, order, real, order,
                           &selected, re, im, vectors, order, work, WORK_SIZE, NULL) != 0)
        return false;
    t->n = n;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) t->at[i][j] = real[j * n + i];
    if (z) z->n = n;
    for (size_t i = 0; z && i < n; i++)
        for (size_t j = 0; j < n; j++) z->at[i][j] = vectors[j * n + i];
    for (size_t k = 0; k + 1 < n; k++)
        if (im[k] > 0) triangulate_block(t, z, k, GFIT_NEGATIVE_AXIS_TOLERANCE * largest);
    return true;
}

/* Solves R R = T a column at a time (Bjorck and Hammarling). */
static void take_root(triangle *t) {
    for (size_t j = 0; j < t->n; j++) {
        t->at[j][j] = csqrt(t->at[j][j]);
        for (size_t i = j; i-- > 0;) {
            double complex rest = t->at[i][j];
            for (size_t k = i + 1; k < j; k++) rest -= t->at[i][k] * t->at[k][j];
            t->at[i][j] = rest / (t->at[i][i] + t->at[j][j]);
        }
    }
}

/* out = A B + shift I. `out` may be `b`. */
static void multiply_add(const triangle *a, const triangle *b, double shift, triangle *out) {
    out->n = a->n;
    for (size_t i = 0; i < a->n; i++)
        for (size_t j = i; j < a->n; j++) {
            double complex sum = i == j ? shift : 0;
            for (size_t k = i; k <= j; k++) sum += a->at[i][k] * b->at[k][j];
            out->at[i][j] = sum;
        }
}

/* (log T) / 2 = Z + Z^3 / 3 + Z^5 / 5 + ..., with Z = (T + I)^-1 (T - I). */
static triangle half_log_near_identity(const triangle *t) {
    triangle z = {.n = t->n}, z2, sum = {.n = t->n};
    for (size_t i = t->n; i-- > 0;) {
        const double complex reciprocal = 1 / (t->at[i][i] + 1);
        for (size_t j = i; j < t->n; j++) {
            double complex rest = t->at[i][j] - (i == j);
            for (size_t k = i + 1; k <= j; k++) rest -= t->at[i][k] * z.at[k][j];
            z.at[i][j] = rest * reciprocal;
        }
    }
    multiply_add(&z, &z, 0, &z2);
    for (int term = SERIES_TERMS - 1; term >= 0; term--)
        multiply_add(&z2, &sum, 1.0 / (2 * term + 1), &sum);
    multiply_add(&z, &sum, 0, &sum);
    return sum;
}

/* Replaces T by log T. The diagonal is taken directly, since many roots would round it to 1. */
static void take_log(triangle *t) {
    double complex diagonal[GFIT_MAX_ORDER];
    for (size_t i = 0; i < t->n; i++) diagonal[i] = log(cabs(t->at[i][i])) + I * carg(t->at[i][i]);
    int roots = 0;
    for (; roots < MAX_ROOTS && shifted_norm2(t, 1) > SERIES_RADIUS * SERIES_RADIUS; roots++)
        take_root(t);
    const triangle half = half_log_near_identity(t);
    const double factor = ldexp(2, roots);
    for (size_t i = 0; i < t->n; i++)
        for (size_t j = i; j < t->n; j++)
            t->at[i][j] = i == j ? diagonal[i] : factor * half.at[i][j];
}

double gfit_gln_log_norm2(const double *a, size_t n) {
    if (n == 1) return log(a[0]) * log(a[0]);
    triangle t;
    if (!schur_form(a, n, &t, NULL)) return INFINITY;
    take_log(&t);
    const double norm2 = shifted_norm2(&t, 0);
    return isnan(norm2) ? INFINITY : norm2;
}

bool gfit_gln_log(const double *a, size_t n, double *out) {
    triangle t;
    unitary z;
    if (!schur_form(a, n, &t, &z)) return false;
    for (size_t i = 0; i < n; i++)
        if (cimag(t.at[i][i]) == 0 && creal(t.at[i][i]) <= 0) return false;
    take_log(&t);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            double complex sum = 0;
            for (size_t k = 0; k < n; k++)
                for (size_t l = k; l < n; l++) sum += z.at[i][k] * t.at[k][l] * conj(z.at[j][l]);
            out[j * n + i] = creal(sum);
        }
    return isfinite(shifted_norm2(&t, 0));
}
