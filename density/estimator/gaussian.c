/* The Gaussian estimator: the mean of N(x; sample, H). H is h I on matrices, and wherever h is
 * given. On vectors a chosen H is a multiple of the samples' covariance within modes. */
#include "density/bandwidth/bandwidth.h"
#include "density/bandwidth/columns.h"
#include "density/estimator/estimator.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"
#include "density/numeric/whitening.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Relative to the samples' variance. Only a few outliers among many twins reach it. */
static const double CEILING = 1e4;

/* Makes the covariance a multiple of I with the same trace. */
static void make_spherical(double *covariance, size_t d) {
    double variance = 0;
    for (size_t i = 0; i < d; i++) variance += covariance[i * d + i] / (double)d;
    gfit_dense_diagonal(variance, d, covariance);
}

/* Chooses h in whitened coordinates. */
static gfit_status choose_multiple(const gfit_density *density, const gfit_whitening *whitening,
                                   const gfit_context *context, double *h, gfit_error *error) {
    gfit_kernel_sum kernel_sum;
    const gfit_pairs pairs = {
        .sum = &kernel_sum, .dimension = whitening->rank, .variance = 1, .ceiling = CEILING};
    gfit_status status = gfit_kernel_sum_euclidean(&kernel_sum, gfit_density_kept(density),
                                                   whitening->map, whitening->rank, error);
    if (status == GFIT_OK)
        status = gfit_bandwidth_choose(&pairs, density->options.rule, context, h, error);
    gfit_kernel_sum_free(&kernel_sum);
    return status;
}

static gfit_status choose_bandwidth(gfit_density *density, const gfit_context *context,
                                    gfit_error *error) {
    double *matrix = density->bandwidth_matrix, h = 0, steps[GFIT_MAX_WIDTH];
    const gfit_samples samples = gfit_density_kept(density);
    GFIT_TRY(gfit_samples_spread(&samples, matrix, steps, error));
    if (density->group) make_spherical(matrix, density->width);
    gfit_whitening whitening;
    gfit_status status = gfit_whitening_of(matrix, density->width, &whitening, error);
    if (status == GFIT_OK && whitening.rank == 0) {
        gfit_density_default_bandwidth(density, context);
        gfit_dense_diagonal(density->bandwidth, density->width, matrix);
    } else if (status == GFIT_OK) {
        gfit_note_flat_directions(context, whitening.rank, density->width);
        status = choose_multiple(density, &whitening, context, &h, error);
        gfit_whitening_bandwidth(&whitening, h, matrix);
        if (!density->group)
            gfit_columns_floor(matrix, steps, samples.width, gfit_effective_count(&samples),
                               context);
    }
    gfit_whitening_free(&whitening);
    return status;
}

/* The kernel sum's coordinates are L^-1 x, with L L' = H, in which the kernel has h = 1. */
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
    return gfit_kernel_sum_euclidean(&density->kernel_sum, gfit_density_kept(density), map, d,
                                     error);
}

static gfit_status learn(gfit_density *density, gfit_samples samples, const gfit_context *context,
                         gfit_error *error) {
    const size_t d = density->width;
    GFIT_TRY(gfit_density_keep(density, samples, error));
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
    return gfit_kernel_sum_log(&density->kernel_sum, sample, 1) - density->log_normaliser;
}

static double quick_score(const gfit_density *density, const double *matrix) {
    return gfit_kernel_sum_quick_log(&density->kernel_sum, matrix, 1) - density->log_normaliser;
}

static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    const double *centre = gfit_kernel_sum_pick(&density->kernel_sum, rng);
    gfit_cholesky_draw(density->factor, density->width, centre, rng, sample);
}

const gfit_estimator gfit_gaussian_estimator = {
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = quick_score,
    .draw = draw,
};
