/* Which samples a density takes. The limits keep every square and determinant within a double. */
#ifndef GFIT_DENSITY_SAMPLES_H
#define GFIT_DENSITY_SAMPLES_H

#include <glyphfit/density.h>

enum { GFIT_MAX_WIDTH = 256, GFIT_MAX_ONLINE_WIDTH = 64 };

#define GFIT_MAX_MAGNITUDE 1e100
/* For a bandwidth, and for the variance of a column that is not to count as constant. */
#define GFIT_MIN_VARIANCE 1e-200
#define GFIT_MAX_VARIANCE 1e200

/* n, if the samples are n x n matrices with n up to GFIT_MAX_ORDER; otherwise 0. */
size_t gfit_matrix_order(gfit_space space, size_t width);

/* What is wrong with a sample, as a phrase; null if nothing is. `order` is 0 for a vector. */
const char *gfit_sample_fault(const double *sample, size_t width, size_t order);

/* Names the first faulty sample, counting from 1. */
gfit_status gfit_samples_check(const double *samples, size_t count, size_t width, size_t order,
                               gfit_error *error);

#endif
