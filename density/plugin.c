/* R is a sum over pairs of components. With A the inverse of their covariances' sum plus G, Delta
 * the difference of their means and u = A Delta, a pair adds its weights times
 *
 *     N(Delta; 0, A^-1) [2 tr(A A) - 4 u'A u + (tr A - u'u)^2]. */
#include "density/plugin.h"

#include "density/bandwidth.h"
#include "density/dense.h"
#include "density/log_sum.h"
#include "density/samples.h"

#include <stdlib.h>

/* Every sample is a probe up to this many. R converges slowly, so it needs more than cv does. */
enum { PROBES = 4096 };

/* g, the best bandwidth for a normal density of covariance I. */
static double pilot(double d, double samples) {
    return pow(4 / ((d + 2) * samples), 2 / (d + 4));
}

/* h = (d / ((4 pi)^(d/2) N R))^(2 / (d + 4)) */
static double from_roughness(double d, double samples, double log_roughness) {
    return exp(2 / (d + 4) * (log(d / samples) - d / 2 * log(4 * M_PI) - log_roughness));
}

static double pair_roughness(gfit_component a, gfit_component b, size_t d, double g,
                             double *scratch) {
    double *factor = scratch, *inverse = scratch + d * d;
    for (size_t k = 0; k < d * d; k++) factor[k] = a.covariance[k] + b.covariance[k];
    for (size_t k = 0; k < d; k++) factor[k * d + k] += g;
    gfit_cholesky(factor, d);
    gfit_cholesky_inverse(factor, d, inverse);

    double delta[GFIT_MAX_ONLINE_WIDTH], u[GFIT_MAX_ONLINE_WIDTH], au[GFIT_MAX_ONLINE_WIDTH];
    double trace = 0;
    for (size_t k = 0; k < d; k++) {
        delta[k] = a.mean[k] - b.mean[k];
        trace += inverse[k * d + k];
    }
    gfit_dense_apply(inverse, d, delta, d, u);
    gfit_dense_apply(inverse, d, u, d, au);
    const double laplacian = trace - gfit_dot(u, u, d);
    const double bracket =
        2 * gfit_dot(inverse, inverse, d * d) - 4 * gfit_dot(u, au, d) + laplacian * laplacian;
    return exp(gfit_cholesky_log_peak(factor, d) - gfit_dot(delta, u, d) / 2) * bracket;
}

double gfit_plugin_roughness(const gfit_mixture *mixture, double g, double *scratch) {
    double sum = 0;
    for (size_t i = 0; i < mixture->count; i++)
        for (size_t j = 0; j <= i; j++) {
            const gfit_component a = gfit_mixture_at(mixture, i), b = gfit_mixture_at(mixture, j);
            sum += (i == j ? 1 : 2) * *a.weight * *b.weight *
                   pair_roughness(a, b, mixture->dimension, g, scratch);
        }
    return sum;
}

double gfit_plugin_bandwidth(const gfit_mixture *mixture, double samples, double *scratch) {
    const double d = (double)mixture->dimension;
    const double roughness = gfit_plugin_roughness(mixture, pilot(d, samples), scratch);
    return from_roughness(d, samples, log(roughness));
}

/* The same for bare samples, where A = I / g and a pair's term depends only on its distance. */

typedef struct {
    double d, g;
    double *sums; /* one a probe */
} pair_sums;

/* A pair's term, in units of N(0; 0, g I) / g^2. */
static double point_roughness(double d, double distance_over_g) {
    const double x = distance_over_g;
    return x < 2 * (d + GFIT_NEGLIGIBLE_LOG) ? exp(-x / 2) * (2 * d - 4 * x + (d - x) * (d - x))
                                             : 0;
}

static void sum_roughness(void *shared, size_t probe, const double *distances, size_t count) {
    const pair_sums *job = shared;
    double sum = point_roughness(job->d, 0);
    for (size_t i = 0; i < count; i++) sum += point_roughness(job->d, distances[i] / job->g);
    job->sums[probe] = sum;
}

static void sum_distances(void *shared, size_t probe, const double *distances, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += distances[i];
    ((pair_sums *)shared)->sums[probe] = sum;
}

static gfit_status mean_over_pairs(const gfit_pairs *pairs, gfit_probe_visitor *visit, double g,
                                   const gfit_context *context, double *mean, gfit_error *error) {
    const size_t probes = gfit_probe_count(pairs, PROBES);
    pair_sums job = {.d = (double)pairs->dimension, .g = g, .sums = calloc(probes, sizeof(double))};
    if (!job.sums) return gfit_fail_memory(error);
    const gfit_status status = gfit_probes_visit(pairs, probes, visit, &job, context, error);
    *mean = 0;
    for (size_t i = 0; i < probes; i++) *mean += job.sums[i] / (double)(probes * pairs->count);
    free(job.sums);
    return status;
}

gfit_status gfit_bandwidth_by_plugin(const gfit_pairs *pairs, const gfit_context *context,
                                     double *h, gfit_error *error) {
    const double d = (double)pairs->dimension, samples = (double)pairs->count;
    double variance = pairs->variance, mean = 0;
    if (variance == 0) {
        GFIT_TRY(mean_over_pairs(pairs, sum_distances, 0, context, &mean, error));
        variance = mean / (2 * d);
    }
    const double g = variance * pilot(d, samples);
    GFIT_TRY(mean_over_pairs(pairs, sum_roughness, g, context, &mean, error));
    /* Over all pairs R is positive. If the probes' share of it is not, the pilot stands. */
    *h = g;
    if (mean > 0 && g > 0)
        *h = from_roughness(d, samples, log(mean) - d / 2 * log(2 * M_PI * g) - 2 * log(g));
    return GFIT_OK;
}
