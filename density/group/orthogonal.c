#include "density/group/orthogonal.h"

#include "density/group/general_linear.h"
#include "density/group/gln.h"
#include "density/group/rotation.h"
#include "density/group/rotation_kernel.h"
#include "density/numeric/dense.h"

#include <math.h>

/* Each squares the error, so these take the tolerance down to rounding. */
enum { POLAR_STEPS = 3 };

static void scale_by(double factor, const double *a, size_t n, double *out) {
    for (size_t k = 0; k < n * n; k++) out[k] = factor * a[k];
}

static bool is_orthogonal(const double *a, size_t n, double scale) {
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++)
            if (fabs(gfit_dot(a + i * n, a + j * n, n) / (scale * scale) - (i == j)) >
                GFIT_ROUNDING_TOLERANCE)
                return false;
    return true;
}

static const char *fault(const double *a, size_t n) {
    if (!is_orthogonal(a, n, 1))
        return "the matrix is off the group by more than rounding: a rotation's rows are "
               "perpendicular and of length 1";
    return gfit_gln_group.fault(a, n);
}

/* The polar factor, by Newton's iteration A <- (A + A'^-1) / 2. */
static void project(double *a, size_t n) {
    for (int step = 0; step < POLAR_STEPS; step++) {
        double inverse[GFIT_MAX_ENTRIES];
        gfit_gln_inverse(a, n, inverse);
        for (size_t k = 0; k < n * n; k++) a[k] = (a[k] + inverse[k % n * n + k / n]) / 2;
    }
}

static double distance2(const double *t, const double *inverse, const double *a, size_t n) {
    (void)t;
    double difference[GFIT_MAX_ENTRIES];
    gfit_dense_multiply(inverse, a, n, difference);
    return gfit_rotation_log_norm2(difference, n);
}

static bool rotation_log(const double *a, size_t n, double *x) {
    gfit_rotation_log(a, n, x);
    return true;
}

const gfit_linear_group gfit_rotation_group = {
    .rotations = true,
    .fault = fault,
    .project = project,
    .distance2 = distance2,
    .log = rotation_log,
    .exp = gfit_rotation_exp,
    .log_jacobian = gfit_rotation_log_jacobian,
    .kernel = gfit_rotation_kernel,
    .draw = gfit_rotation_kernel_draw,
};

static const char *scaled_fault(const double *a, size_t n) {
    const char *general = gfit_gln_group.fault(a, n);
    if (general || is_orthogonal(a, n, gfit_rotation_scale(a, n))) return general;
    return "the matrix is off the group by more than rounding: a scaled rotation's rows are "
           "perpendicular and of one length";
}

static void scaled_project(double *a, size_t n) {
    const double scale = gfit_rotation_scale(a, n);
    scale_by(1 / scale, a, n, a);
    project(a, n);
    scale_by(scale, a, n, a);
}

static bool scaled_log(const double *a, size_t n, double *x) {
    double r[GFIT_MAX_ENTRIES];
    const double scale = gfit_rotation_scale(a, n);
    scale_by(1 / scale, a, n, r);
    x[0] = sqrt((double)n) * log(scale);
    return isfinite(x[0]) && rotation_log(r, n, x + 1);
}

static double scaled_distance2(const double *t, const double *inverse, const double *a, size_t n) {
    (void)t;
    double difference[GFIT_MAX_ENTRIES], x[GFIT_MAX_ENTRIES];
    gfit_dense_multiply(inverse, a, n, difference);
    return scaled_log(difference, n, x) ? gfit_dot(x, x, 1 + gfit_rotation_dimension(n)) : INFINITY;
}

static void scaled_exp(const double *x, size_t n, double *a) {
    gfit_rotation_exp(x + 1, n, a);
    scale_by(exp(x[0] / sqrt((double)n)), a, n, a);
}

static double scaled_log_jacobian(const double *x, size_t n) {
    return gfit_rotation_log_jacobian(x + 1, n) - log((double)n) / 2;
}

/* ln s is normal, of variance h / n, and independent of R. */
static gfit_group_kernel scaled_kernel(size_t n, double h) {
    gfit_group_kernel kernel = gfit_rotation_kernel(n, h);
    kernel.log_normaliser += log(2 * M_PI * h / (double)n) / 2;
    return kernel;
}

static void scaled_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *a) {
    gfit_rotation_kernel_draw(kernel, rng, a);
    scale_by(exp(sqrt(kernel->h / (double)kernel->n) * gfit_rng_normal(rng)), a, kernel->n, a);
}

const gfit_linear_group gfit_scaled_rotation_group = {
    .rotations = true,
    .fault = scaled_fault,
    .project = scaled_project,
    .distance2 = scaled_distance2,
    .log = scaled_log,
    .exp = scaled_exp,
    .log_jacobian = scaled_log_jacobian,
    .kernel = scaled_kernel,
    .draw = scaled_draw,
};
