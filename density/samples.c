#include "density/samples.h"

#include "base/error.h"
#include "density/gln.h"

#include <math.h>

/* The least determinant of a matrix scaled so that its largest entry is 1. */
static const double MIN_SCALED_DET = 1e-60;

size_t gfit_matrix_order(gfit_space space, size_t width) {
    for (size_t n = 1; space == GFIT_SPACE_MATRIX && n <= GFIT_MAX_ORDER; n++)
        if (n * n == width) return n;
    return 0;
}

const char *gfit_sample_fault(const double *sample, size_t width, size_t order) {
    double largest = 0;
    for (size_t i = 0; i < width; i++) {
        if (!isfinite(sample[i])) return "a value is not a finite number";
        if (fabs(sample[i]) > largest) largest = fabs(sample[i]);
    }
    if (largest > GFIT_MAX_MAGNITUDE) return "a value is past the limit of 1e100";
    if (order == 0) return NULL;
    if (largest > 0 && largest < 1 / GFIT_MAX_MAGNITUDE)
        return "every entry is under the limit of 1e-100";
    const double log_det = gfit_gln_log_det(sample, order);
    if (isinf(log_det)) return "the determinant is not positive";
    if (log_det - (double)order * log(largest) < log(MIN_SCALED_DET))
        return "the determinant is too near zero for the size of the entries";
    return NULL;
}

gfit_status gfit_samples_check(const double *samples, size_t count, size_t width, size_t order,
                               gfit_error *error) {
    if (count > 0 && !samples) return gfit_fail(error, GFIT_BAD_ARGUMENT, "the samples are null");
    for (size_t i = 0; i < count; i++) {
        const char *fault = gfit_sample_fault(samples + i * width, width, order);
        if (fault) return gfit_fail(error, GFIT_BAD_INPUT, "sample %zu: %s", i + 1, fault);
    }
    return GFIT_OK;
}
