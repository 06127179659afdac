/* R is a sum over pairs of components. With A the inverse of their covariances' sum plus G, Delta
 * the difference of their means and u = A Delta, a pair adds its weights times
 *
 *     N(Delta; 0, A^-1) [2 tr(A A) - 4 u'A u + (tr A - u'u)^2]. */
#include "density/bandwidth/plugin.h"

#include "base/arithmetic.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"
#include "density/numeric/quantile.h"

#include <stdlib.h>

/* Every sample is a probe up to this many. R converges slowly, so it needs more than cv does. */
enum { PROBES = 4096 };

/* A rough bandwidth pairs each component with about half this many others. */
enum { ROUGH_COMPONENTS = 48 };

/* The pilot has settled when a step moves it by less than this factor. */
static const double SETTLED = 1.05;
enum { MAX_PILOT_STEPS = 8 };

/* log R for the pilot g. */
typedef double log_roughness_of(const void *self, double g);

/* log R for pairs whose differences are normal, of this variance with the pilot's. */
static double normal_log_roughness(double d, double variance) {
    return log(d * (d + 2)) - d / 2 * log(2 * M_PI * variance) - 2 * log(variance);
}

static double h_for(double d, double samples, double log_roughness) {
    return exp(2 / (d + 4) * (log(d / samples) - d / 2 * log(4 * M_PI) - log_roughness));
}

/* No density of variance 1 has a smaller R (Terrell's maximal smoothing). */
static double least_log_roughness(double d) {
    return log(16 * d * (d + 2) * tgamma(d / 2 + 4)) - (d + 6) / 2 * log(d + 8) - d / 2 * log(M_PI);
}

/* h = (d / ((4 pi)^(d/2) N R))^(2 / (d + 4))
 *
 * The paper's pilot is the best h for a normal density. With one so narrow, each sample paired with
 * itself makes most of R, and h comes out too small, the more so in many dimensions. So the pilot
 * starts from the best one for estimating a normal density's R, and the bias that it would still
 * have there is divided out. It then narrows in step with h, down to the paper's, for as long as
 * the samples' own pairs stay under half of R. */
static double solve(double d, double samples, double variance, log_roughness_of *log_roughness,
                    const void *self) {
    const double narrowest = variance * pow(4 / ((d + 2) * samples), 2 / (d + 4));
    const double widest = fmax(variance * 2 * pow(2 / ((d + 4) * samples), 2 / (d + 6)), narrowest);
    const double normal = normal_log_roughness(d, 2 * variance);
    const double bias = log(exp(normal_log_roughness(d, widest) - normal) / samples +
                            exp(normal_log_roughness(d, 2 * variance + widest) - normal));
    double g = widest, h = narrowest;
    for (int step = 0; step < MAX_PILOT_STEPS; step++) {
        const double log_r = log_roughness(self, g);
        if (!isfinite(log_r)) break; /* R is positive, but some probes' share of it may not be */
        if (step > 0 && normal_log_roughness(d, g) - log(samples) > log_r - M_LN2) break;
        h = h_for(d, samples, log_r - bias);
        const double next = fmax(widest / narrowest * h, narrowest);
        if (next * SETTLED > g) break;
        g = next;
    }
    return fmin(h, variance * h_for(d, samples, least_log_roughness(d)));
}

static double pair_roughness(gfit_mixture_component a, gfit_mixture_component b, size_t d, double g,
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

/* Takes each component with itself, and one in `stride` of the other pairs. */
static double roughness(const gfit_mixture *mixture, size_t stride, double g, double *scratch) {
    double sum = 0;
    for (size_t i = 0; i < mixture->count; i++) {
        const gfit_mixture_component a = gfit_mixture_at(mixture, i);
        sum += *a.weight * *a.weight * pair_roughness(a, a, mixture->dimension, g, scratch);
        for (size_t j = i * i / 2 % stride; j < i; j += stride) {
            const gfit_mixture_component b = gfit_mixture_at(mixture, j);
            sum += 2 * (double)stride * *a.weight * *b.weight *
                   pair_roughness(a, b, mixture->dimension, g, scratch);
        }
    }
    return sum;
}

double gfit_plugin_roughness(const gfit_mixture *mixture, double g, double *scratch) {
    return roughness(mixture, 1, g, scratch);
}

typedef struct {
    const gfit_mixture *mixture;
    size_t stride;
    double *scratch;
} mixture_pairs;

static double mixture_log_roughness(const void *self, double g) {
    const mixture_pairs *pairs = self;
    return log(roughness(pairs->mixture, pairs->stride, g, pairs->scratch));
}

double gfit_plugin_bandwidth(const gfit_mixture *mixture, double samples, bool rough,
                             double *scratch) {
    const size_t stride = rough ? 1 + mixture->count / ROUGH_COMPONENTS : 1;
    return solve((double)mixture->dimension, samples, 1, mixture_log_roughness,
                 &(mixture_pairs){mixture, stride, scratch});
}

/* The same for bare samples, where A = I / g and a pair's term depends only on its distance. The
 * distances are measured once, into a histogram fine enough for the cancellation in R. */

enum { BIN_BITS = 7, OCTAVES = 64, BINS = (OCTAVES << BIN_BITS) + 1 };
static const float LEAST_DISTANCE = 0x1p-40F, MOST_DISTANCE = 0x1p24F;

/* The samples' variance comes from the nearest tenth of the pairs, and from the others up to the
 * first whose d is so many times the mean before it: what follows joins modes or outliers. */
static const double SURE_SHARE = 0.1, BEYOND_MEAN = 25;

typedef struct {
    double probes, distinct; /* their weight; and that with each set of a few twins counted once */
    struct {
        double weight, sum;
    } bins[BINS];
} histogram;

typedef struct {
    const gfit_pairs *pairs;
    histogram *batches; /* the first ends as the sum of them all */
} point_pairs;

static void count_pairs(void *shared, const gfit_probe *probe) {
    const point_pairs *job = shared;
    const gfit_kernel_sum *sum = job->pairs->sum;
    histogram *counts = job->batches + probe->batch;
    counts->probes += probe->weight;
    counts->distinct +=
        probe->weight / (probe->copies <= 1 + GFIT_MAX_NEAR_TWINS ? (double)probe->copies : 1);
    const double unit = probe->weight / sum->total_weight;
    for (size_t i = 0; i < sum->samples.count; i++) {
        const float distance =
            gfit_max(gfit_min((float)probe->distances[i], MOST_DISTANCE), LEAST_DISTANCE);
        const uint32_t k =
            gfit_octave_bin(distance, BIN_BITS) - gfit_octave_bin(LEAST_DISTANCE, BIN_BITS);
        const double weight = unit * gfit_weight_at(&sum->samples, i);
        counts->bins[k].weight += weight;
        counts->bins[k].sum += weight * distance;
    }
}

static void add_batches(histogram *all) {
    for (const histogram *batch = all + 1; batch < all + GFIT_PROBE_BATCHES; batch++) {
        all->probes += batch->probes;
        all->distinct += batch->distinct;
        for (size_t k = 0; k < BINS; k++) {
            all->bins[k].weight += batch->bins[k].weight;
            all->bins[k].sum += batch->bins[k].sum;
        }
    }
}

/* The first bin holds the twins. */
static double mean_distance_within_modes(const histogram *all) {
    const double sure = SURE_SHARE * (all->probes - all->bins[0].weight);
    double weight = 0, sum = 0;
    for (size_t k = 1; k < BINS; k++) {
        if (weight > sure && all->bins[k].sum * weight > BEYOND_MEAN * sum * all->bins[k].weight)
            break;
        weight += all->bins[k].weight;
        sum += all->bins[k].sum;
    }
    return sum / (weight + all->bins[0].weight);
}

static double points_log_roughness(const void *self, double g) {
    const point_pairs *job = self;
    const histogram *all = job->batches;
    const double d = (double)job->pairs->dimension;
    double sum = 0; /* in units of N(0; 0, g I) / g^2 */
    for (size_t k = 0; k < BINS; k++) {
        if (all->bins[k].weight == 0) continue;
        const double x = all->bins[k].sum / all->bins[k].weight / g;
        sum += all->bins[k].weight * exp(-x / 2) * (2 * d - 4 * x + (d - x) * (d - x));
    }
    return log(sum / all->probes) - d / 2 * log(2 * M_PI * g) - 2 * log(g);
}

gfit_status gfit_bandwidth_by_plugin(const gfit_pairs *pairs, const gfit_context *context,
                                     double *h, gfit_error *error) {
    histogram *all = calloc(GFIT_PROBE_BATCHES, sizeof *all);
    if (!all) return gfit_fail_memory(error);
    point_pairs job = {pairs, all};
    const gfit_status status = gfit_probes_visit(pairs, gfit_probe_count(pairs, PROBES),
                                                 count_pairs, &job, context, error);
    if (status == GFIT_OK) {
        add_batches(all);
        const double d = (double)pairs->dimension;
        const double samples =
            gfit_effective_count(&pairs->sum->samples) * all->distinct / all->probes;
        const double variance =
            pairs->variance != 0 ? pairs->variance : mean_distance_within_modes(all) / (2 * d);
        *h = solve(d, samples, variance, points_log_roughness, &job);
    }
    free(all);
    return status;
}
