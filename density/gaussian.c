/* The Gaussian estimator: the mean of N(x; sample, H). H is h I on matrices, and wherever h is
 * given. On vectors a chosen H is a multiple of the samples' covariance. */
#include "density/bandwidth.h"
#include "density/dense.h"
#include "density/estimator.h"
#include "density/samples.h"
#include "density/whitening.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Relative to the samples' variance. Only a few outliers among many twins reach it. */
static const double CEILING = 1e4;

/* Measured from the first sample, so that a constant column has exactly no variance. */
static void measure_covariance(const gfit_density *density, double *covariance) {
    const size_t d = density->width;
    const double *first = density->samples, *end = first + density->kept * d;
    const double share = 1 / (double)density->kept;
    double mean[GFIT_MAX_WIDTH] = {0}, offset[GFIT_MAX_WIDTH];
    for (const double *x = first; x < end; x += d)
        for (size_t i = 0; i < d; i++) mean[i] += share * (x[i] - first[i]);
    memset(covariance, 0, d * d * sizeof *covariance);
    for (const double *x = first; x < end; x += d) {
        for (size_t i = 0; i < d; i++) offset[i] = x[i] - first[i] - mean[i];
        for (size_t i = 0; i < d; i++)
            for (size_t j = 0; j < d; j++) covariance[i * d + j] += share * (offset[i] * offset[j]);
    }
}

/* Makes the covariance a multiple of I with the same trace. */
static void make_spherical(double *covariance, size_t d) {
    double variance = 0;
    for (size_t i = 0; i < d; i++) variance += covariance[i * d + i] / (double)d;
    gfit_dense_diagonal(variance, d, covariance);
}

static void distances_from(const void *self, size_t sample, double *distances) {
    const gfit_cloud *cloud = self;
    gfit_cloud_distances(cloud, cloud->samples + sample * cloud->width, distances);
}

/* Chooses h in whitened coordinates. */
static gfit_status choose_multiple(const gfit_density *density, const gfit_whitening *whitening,
                                   const gfit_context *context, double *h, gfit_error *error) {
    gfit_cloud cloud;
    const gfit_pairs pairs = {.count = density->kept,
                              .dimension = whitening->rank,
                              .variance = 1,
                              .ceiling = CEILING,
                              .self = &cloud,
                              .distances = distances_from};
    gfit_status status =
        gfit_cloud_euclidean(&cloud, density->samples, density->kept, density->width,
                             whitening->map, whitening->rank, error);
    if (status == GFIT_OK)
        status = gfit_bandwidth_choose(&pairs, density->options.rule, context, h, error);
    gfit_cloud_free(&cloud);
    return status;
}

static gfit_status choose_bandwidth(gfit_density *density, const gfit_context *context,
                                    gfit_error *error) {
    double *matrix = density->bandwidth_matrix, h = 0;
    measure_covariance(density, matrix);
    if (density->order > 0) make_spherical(matrix, density->width);
    gfit_whitening whitening;
    gfit_status status = gfit_whitening_of(matrix, density->width, &whitening, error);
    if (status == GFIT_OK && whitening.rank == 0) {
        gfit_density_default_bandwidth(density, context);
        gfit_dense_diagonal(density->bandwidth, density->width, matrix);
    } else if (status == GFIT_OK) {
        gfit_note_flat_directions(context, whitening.rank, density->width);
        status = choose_multiple(density, &whitening, context, &h, error);
        gfit_whitening_bandwidth(&whitening, h, matrix);
    }
    gfit_whitening_free(&whitening);
    return status;
}

/* The cloud's coordinates are L^-1 x, with L L' = H, in which the kernel has h = 1. */
static gfit_status prepare(gfit_density *density, gfit_error *error) {
    const size_t d = density->width;
    density->factor = calloc(2 * d * d, sizeof *density->factor);
    if (!density->factor) return gfit_fail_memory(error);
    memcpy(density->factor, density->bandwidth_matrix, d * d * sizeof *density->factor);
    if (!gfit_cholesky(density->factor, d))
        return gfit_fail(error, GFIT_BAD_INPUT, "the bandwidth matrix is not positive definite");
    density->log_normaliser = -gfit_cholesky_log_peak(density->factor, d);

    double *map = density->factor + d * d;
    for (size_t j = 0; j < d; j++) {
        double column[GFIT_MAX_WIDTH] = {0};
        column[j] = 1;
        gfit_cholesky_whiten(density->factor, d, column);
        for (size_t i = 0; i < d; i++) map[i * d + j] = column[i];
    }
    return gfit_cloud_euclidean(&density->cloud, density->samples, density->kept, d, map, d, error);
}

static gfit_status learn(gfit_density *density, const double *samples, size_t count,
                         const gfit_context *context, gfit_error *error) {
    const size_t d = density->width;
    GFIT_TRY(gfit_density_keep(density, samples, count, error));
    density->seen = density->kept;
    if (!density->bandwidth_matrix) density->bandwidth_matrix = calloc(d * d, sizeof(double));
    if (!density->bandwidth_matrix) return gfit_fail_memory(error);
    if (density->options.bandwidth != 0) {
        gfit_dense_diagonal(density->bandwidth, d, density->bandwidth_matrix);
        return prepare(density, error);
    }
    GFIT_TRY(choose_bandwidth(density, context, error));
    GFIT_TRY(prepare(density, error));
    density->bandwidth = gfit_cholesky_mean_variance(density->factor, d);
    return GFIT_OK;
}

static double score(const gfit_density *density, const double *sample) {
    return gfit_density_normalise(density, gfit_cloud_log_sum(&density->cloud, sample, 1));
}

static double quick_score(const gfit_density *density, const double *matrix) {
    return gfit_density_normalise(density, gfit_cloud_quick_log_sum(&density->cloud, matrix, 1));
}

static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    const double *centre = density->samples + gfit_rng_below(rng, density->kept) * density->width;
    gfit_cholesky_draw(density->factor, density->width, centre, rng, sample);
}

const gfit_estimator gfit_gaussian_estimator = {
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = quick_score,
    .draw = draw,
};
