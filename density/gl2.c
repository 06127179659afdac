/* A 2x2 matrix is t I + B with B traceless, and B^2 = q I with q = -det B. Every power series in
 * it is therefore a combination of I and B, through cosh and sinh of sqrt q, or through cos and
 * sin of sqrt -q when q is negative. */
#include "density/gl2.h"

#include <math.h>

typedef struct {
    double t, q;
    gfit_mat2 b;
} split_matrix;

/* q comes from B's entries, not from t^2 - det, which cancels near t I. */
static split_matrix split(gfit_mat2 a) {
    const double p = (a.m[0][0] - a.m[1][1]) / 2;
    return (split_matrix){.t = (a.m[0][0] + a.m[1][1]) / 2,
                          .q = p * p + a.m[0][1] * a.m[1][0],
                          .b = {{{p, a.m[0][1]}, {a.m[1][0], -p}}}};
}

/* x I + y B */
static gfit_mat2 combine(double x, double y, gfit_mat2 b) {
    return (gfit_mat2){{{x + y * b.m[0][0], y * b.m[0][1]}, {y * b.m[1][0], x + y * b.m[1][1]}}};
}

gfit_mat2 gfit_mat2_exp(gfit_mat2 x) {
    const split_matrix parts = split(x);
    const double w = sqrt(fabs(parts.q)), scale = exp(parts.t);
    if (w == 0) return combine(scale, scale, parts.b);
    if (parts.q > 0) return combine(scale * cosh(w), scale * sinh(w) / w, parts.b);
    return combine(scale * cos(w), scale * sin(w) / w, parts.b);
}

static bool has_negative_eigenvalues(split_matrix a) {
    return a.t < 0 && a.q >= 0;
}

/* log A = ln(s) I + f B with s = sqrt det A; this is f. For negative eigenvalues it is that of -A,
 * whose logarithm differs from A's by i pi I. */
static double log_factor(split_matrix a, double s) {
    const double w = sqrt(fabs(a.q));
    if (w == 0) return 1 / s;
    return (a.q < 0 ? atan2(w, a.t) : asinh(w / s)) / w;
}

bool gfit_mat2_log(gfit_mat2 a, gfit_mat2 *out) {
    const split_matrix parts = split(a);
    const double s = sqrt(gfit_mat2_det(a));
    if (!(s > 0) || has_negative_eigenvalues(parts)) return false;
    *out = combine(log(s), log_factor(parts, s), parts.b);
    return true;
}

double gfit_mat2_log_norm2(gfit_mat2 a) {
    const split_matrix parts = split(a);
    const double s = sqrt(gfit_mat2_det(a));
    if (!(s > 0)) return INFINITY;
    const gfit_mat2 real = combine(log(s), log_factor(parts, s), parts.b);
    double norm2 = has_negative_eigenvalues(parts) ? 2 * M_PI * M_PI : 0;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) norm2 += real.m[i][j] * real.m[i][j];
    return norm2;
}
