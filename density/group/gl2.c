/* A 2x2 matrix is t I + B with B traceless, and B^2 = q I with q = -det B. Every power series in
 * it is therefore a combination of I and B, through cosh and sinh of sqrt q, or through cos and
 * sin of sqrt -q when q is negative. */
#include "density/group/gl2.h"

#include "density/group/gln.h"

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

/* A complex pair that only rounding keeps off the negative axis counts as lying on it. */
static bool has_negative_eigenvalues(split_matrix a) {
    if (a.t >= 0) return false;
    const double size = sqrt(gfit_mat2_norm2(a.b));
    return a.q >= -GFIT_NEGATIVE_AXIS_TOLERANCE * size * (size - a.t);
}

/* log A = ln(s) I + f B with s = sqrt det A; this is f. For negative eigenvalues it is that of -A,
 * whose logarithm differs from A's by i pi I. */
static double log_factor(split_matrix a, double s) {
    const double w = sqrt(fabs(a.q));
    if (w == 0) return 1 / s;
    return (a.q < 0 && !has_negative_eigenvalues(a) ? atan2(w, a.t) : asinh(w / s)) / w;
}

bool gfit_mat2_log(gfit_mat2 a, gfit_mat2 *out) {
    const split_matrix parts = split(a);
    const double s = sqrt(gfit_mat2_det(a));
    if (!(s > 0) || has_negative_eigenvalues(parts)) return false;
    *out = combine(log(s), log_factor(parts, s), parts.b);
    return true;
}

/* |log(c A)|^2 for the c that makes ln sqrt det(c A) = `log_scale`, given s = sqrt det A. */
static double scaled_log_norm2(gfit_mat2 a, double s, double log_scale) {
    const split_matrix parts = split(a);
    const double real = gfit_mat2_norm2(combine(log_scale, log_factor(parts, s), parts.b));
    return has_negative_eigenvalues(parts) ? real + 2 * M_PI * M_PI : real;
}

double gfit_mat2_distance2(gfit_mat2 t, gfit_mat2 a) {
    const double t_scale = sqrt(gfit_mat2_det(t)), a_scale = sqrt(gfit_mat2_det(a));
    int exponent; /* a power of two brings the product near determinant 1, without rounding */
    const double s = frexp(t_scale * a_scale, &exponent), r = ldexp(1, -exponent);
    const gfit_mat2 adjugate = {{{r * t.m[1][1], -r * t.m[0][1]}, {-r * t.m[1][0], r * t.m[0][0]}}};
    return scaled_log_norm2(gfit_mat2_multiply(adjugate, a), s, log(a_scale / t_scale));
}

double gfit_mat2_log_jacobian(gfit_mat2 x) {
    const double q = split(x).q, w = sqrt(fabs(q));
    if (q <= -M_PI * M_PI) return -INFINITY;
    return w == 0 ? 0 : 2 * log((q > 0 ? sinh(w) : sin(w)) / w);
}
