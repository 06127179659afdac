#include "density/group/general_linear.h"

#include "density/group/gl2.h"
#include "density/group/gln.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"

/* The least determinant of a matrix scaled so that its largest entry is 1. */
static const double MIN_SCALED_DET = 1e-60;

static const char *fault(const double *a, size_t n) {
    double largest = 0;
    for (size_t i = 0; i < n * n; i++) largest = fmax(largest, fabs(a[i]));
    if (largest > 0 && largest < 1 / GFIT_MAX_MAGNITUDE)
        return "every entry is under the limit of 1e-100";
    const double log_det = gfit_gln_log_det(a, n);
    if (isinf(log_det)) return "the determinant is not positive";
    if (log_det - (double)n * log(largest) < log(MIN_SCALED_DET))
        return "the determinant is too near zero for the size of the entries";
    return NULL;
}

static double gl2_distance2(const double *t, const double *inverse, const double *a, size_t n) {
    (void)inverse, (void)n;
    return gfit_mat2_distance2(gfit_mat2_read(t), gfit_mat2_read(a));
}

static bool gl2_log(const double *a, size_t n, double *x) {
    (void)n;
    gfit_mat2 logarithm;
    if (!gfit_mat2_log(gfit_mat2_read(a), &logarithm)) return false;
    gfit_mat2_write(logarithm, x);
    return true;
}

static void gl2_exp(const double *x, size_t n, double *a) {
    (void)n;
    gfit_mat2_write(gfit_mat2_exp(gfit_mat2_read(x)), a);
}

static double gl2_log_jacobian(const double *x, size_t n) {
    (void)n;
    return gfit_mat2_log_jacobian(gfit_mat2_read(x));
}

const gfit_linear_group gfit_gl2_group = {
    .fault = fault,
    .distance2 = gl2_distance2,
    .log = gl2_log,
    .exp = gl2_exp,
    .log_jacobian = gl2_log_jacobian,
    .kernel = gfit_gl2_kernel,
    .draw = gfit_gl2_kernel_draw,
};

static double gln_distance2(const double *t, const double *inverse, const double *a, size_t n) {
    (void)t;
    double difference[GFIT_MAX_ENTRIES];
    gfit_dense_multiply(inverse, a, n, difference);
    return gfit_gln_log_norm2(difference, n);
}

const gfit_linear_group gfit_gln_group = {
    .fault = fault,
    .distance2 = gln_distance2,
    .log = gfit_gln_log,
    .exp = gfit_gln_exp,
    .log_jacobian = gfit_gln_log_jacobian,
    .kernel = gfit_gln_kernel,
    .refined_log_normaliser = gfit_gln_kernel_log_normaliser,
    .draw = gfit_gln_kernel_draw,
};
