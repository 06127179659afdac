/* Weighted mixtures of Gaussians, of up to GFIT_MAX_ONLINE_WIDTH dimensions. */
#ifndef GFIT_DENSITY_NUMERIC_MIXTURE_H
#define GFIT_DENSITY_NUMERIC_MIXTURE_H

#include "base/error.h"

/* Starts as {.dimension = d}. A record is a weight, a mean and a covariance in row order. */
typedef struct {
    size_t dimension, count, capacity;
    double *records;
} gfit_mixture;

/* A view of one record. */
typedef struct {
    double *weight, *mean, *covariance;
} gfit_mixture_component;

static inline size_t gfit_record_size(size_t dimension) {
    return 1 + dimension + dimension * dimension;
}

static inline gfit_mixture_component gfit_mixture_at(const gfit_mixture *mixture, size_t i) {
    double *record = mixture->records + i * gfit_record_size(mixture->dimension);
    return (gfit_mixture_component){record, record + 1, record + 1 + mixture->dimension};
}

gfit_status gfit_mixture_reserve(gfit_mixture *mixture, size_t count, gfit_error *error);
/* Appends a record of zeros, for which there must be room. */
gfit_mixture_component gfit_mixture_push(gfit_mixture *mixture);
gfit_status gfit_mixture_copy(const gfit_mixture *from, gfit_mixture *to, gfit_error *error);
/* Leaves it empty, and of the same dimension. */
void gfit_mixture_free(gfit_mixture *mixture);

double gfit_mixture_weight(const gfit_mixture *mixture);

/* Some of a mixture's components. */
typedef struct {
    const gfit_mixture *mixture;
    size_t *members;
    size_t count;
} gfit_component_set;

/* The Gaussian with the cluster's weight, mean and covariance. The weight must be positive. */
void gfit_cluster_merge(gfit_component_set cluster, gfit_mixture_component merged);

/* A component is evaluated in factored form: for its covariance, the Cholesky factor of that plus
 * `bandwidth` (which may be null); for its weight, the log of `share` times its peak density.
 * `factored` may be `from`. Returns false if the sum is not positive definite. */
bool gfit_component_factor(gfit_mixture_component from, size_t dimension, const double *bandwidth,
                           double share, gfit_mixture_component factored);
double gfit_factored_log_density(const gfit_mixture *factored, const double *x);

#endif
