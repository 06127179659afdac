#include "density/bandwidth/length.h"

#include "base/arithmetic.h"
#include "density/bandwidth/pairs.h"
#include "density/group/origin.h"
#include "density/numeric/limits.h"
#include "density/numeric/quantile.h"

/* A ratio of two variances hardly changes with the number of samples, so a few of them serve. */
enum { PROBES = 128, NEIGHBOURS = 512 };

/* Steps of expectation-maximisation. The number is fixed, so the length is smooth in the samples.
 */
enum { STEPS = 24 };

/* These are relative to the first variances. A pair under the one are twins. No variance falls
 * below the other, as that of a part with few different values would. */
static const double TWINS = 1e-6, LEAST_VARIANCE = 1e-3;

/* A probe has half its say when its neighbours are this many times farther, in d, than is usual. */
static const double OUTLYING = 10;

/* Linear parts that are nearer than this differ by rounding. */
static const double LINEAR_ROUNDING = 1e-20;

enum { LINEAR, SHIFT, PARTS };

typedef struct {
    const gfit_samples *samples;
    size_t probes, neighbours;
    double dimension[PARTS];
    double (*pairs)[PARTS]; /* probes x neighbours */
    double first[PARTS];    /* the variances to start from */
} table;

static size_t neighbour_sample(const table *job, size_t neighbour) {
    return gfit_evenly(neighbour, job->neighbours, job->samples->count);
}

static size_t probe_sample(const table *job, size_t probe) {
    return neighbour_sample(job, gfit_evenly(probe, job->probes, job->neighbours));
}

static void measure_pairs(const table *job, const gfit_lie_group *group) {
    for (size_t p = 0; p < job->probes; p++) {
        gfit_origin origin;
        gfit_origin_set(&origin, group, 1, gfit_sample_at(job->samples, probe_sample(job, p)));
        for (size_t i = 0; i < job->neighbours; i++) {
            const gfit_distance2 d = gfit_origin_distance2(
                &origin, gfit_sample_at(job->samples, neighbour_sample(job, i)));
            job->pairs[p * job->neighbours + i][LINEAR] = fmin(d.linear, GFIT_MAX_VARIANCE);
            job->pairs[p * job->neighbours + i][SHIFT] = fmin(d.shift, GFIT_MAX_VARIANCE);
        }
    }
}

/* From the lower quartile of the distances above `least`; 0 if there are none. */
static double first_variance(const table *job, int part, double least, double *scratch) {
    size_t count = 0;
    for (size_t k = 0; k < job->probes * job->neighbours; k++)
        if (job->pairs[k][part] > least) scratch[count++] = job->pairs[k][part];
    return count ? gfit_order_statistic(scratch, count, count / 4) / job->dimension[part] : 0;
}

static double scaled(const double d[PARTS], const double variance[PARTS]) {
    return d[LINEAR] / variance[LINEAR] + d[SHIFT] / variance[SHIFT];
}

/* The distances to the neighbours, weighted by their kernels. False if all are the probe's twins.
 */
static bool expected_distances(const table *job, size_t probe, const double variance[PARTS],
                               double mean[PARTS]) {
    double(*row)[PARTS] = job->pairs + probe * job->neighbours;
    double nearest = INFINITY, total = 0, sum[PARTS] = {0};
    for (size_t i = 0; i < job->neighbours; i++)
        if (scaled(row[i], job->first) > TWINS) nearest = fmin(nearest, scaled(row[i], variance));
    if (isinf(nearest)) return false;
    for (size_t i = 0; i < job->neighbours; i++) {
        if (scaled(row[i], job->first) <= TWINS) continue;
        const double term = gfit_weight_at(job->samples, neighbour_sample(job, i)) *
                            exp((nearest - scaled(row[i], variance)) / 2);
        total += term;
        for (int part = 0; part < PARTS; part++) sum[part] += term * row[i][part];
    }
    for (int part = 0; part < PARTS; part++) mean[part] = sum[part] / total;
    return true;
}

static void improve(const table *job, double variance[PARTS]) {
    const double usual = job->dimension[LINEAR] + job->dimension[SHIFT];
    double total = 0, sum[PARTS] = {0}, mean[PARTS];
    for (size_t p = 0; p < job->probes; p++) {
        if (!expected_distances(job, p, variance, mean)) continue;
        const double excess = scaled(mean, variance) / (OUTLYING * usual);
        const double say =
            gfit_weight_at(job->samples, probe_sample(job, p)) / (1 + excess * excess);
        total += say;
        for (int part = 0; part < PARTS; part++) sum[part] += say * mean[part];
    }
    for (int part = 0; total > 0 && part < PARTS; part++)
        variance[part] =
            fmax(sum[part] / total / job->dimension[part], LEAST_VARIANCE * job->first[part]);
}

static void find_length(table *job, double h, double *scratch, double *length) {
    job->first[SHIFT] = first_variance(job, SHIFT, GFIT_MIN_VARIANCE, scratch);
    if (job->first[SHIFT] == 0) return;
    const double linear = first_variance(job, LINEAR, LINEAR_ROUNDING, scratch);
    job->first[LINEAR] = fmax(linear, GFIT_BANDWIDTH_FLOOR);
    double variance[PARTS] = {job->first[LINEAR], job->first[SHIFT]};
    for (int step = 0; step < STEPS; step++) improve(job, variance);
    const double ratio =
        sqrt(variance[SHIFT] / (linear == 0 ? h : fmax(variance[LINEAR], GFIT_BANDWIDTH_FLOOR)));
    *length = fmin(fmax(ratio, 1 / GFIT_MAX_MAGNITUDE), GFIT_MAX_MAGNITUDE);
}

gfit_status gfit_length_choose(const gfit_lie_group *group, const gfit_samples *samples, double h,
                               double *length, gfit_error *error) {
    table job = {.samples = samples,
                 .probes = gfit_min(samples->count, PROBES),
                 .neighbours = gfit_min(samples->count, NEIGHBOURS),
                 .dimension = {(double)(group->dimension - group->shifts), (double)group->shifts}};
    job.pairs = calloc(job.probes * job.neighbours, sizeof *job.pairs);
    double *scratch = calloc(job.probes * job.neighbours, sizeof *scratch);
    const gfit_status status = job.pairs && scratch ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        measure_pairs(&job, group);
        find_length(&job, h, scratch, length);
    }
    free(job.pairs);
    free(scratch);
    return status;
}
