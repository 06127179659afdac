/* The distances are measured once. A probe's are kept as the nearest and a histogram of the excess
 * over it, so that trying an h costs the same however many samples there are. */
#include "density/bandwidth/leave_one_out.h"

#include "base/arithmetic.h"
#include "density/numeric/quantile.h"

#include <math.h>
#include <stdlib.h>

/* Every sample is a probe up to about 1,450 of them. */
enum { PAIR_BUDGET = 1 << 21, LEAST_PROBES = 256 };

/* Eight bins an octave, from well under the floor of h to well over any h that is chosen. */
enum { BIN_BITS = 3, OCTAVES = 48, BINS = (OCTAVES << BIN_BITS) + 1 };
static const float LEAST_EXCESS = 0x1p-30F, MOST_EXCESS = 0x1p18F;

/* Terms with a larger exponent, beside the nearest's weight, cannot move the best h. */
static const float LAST_EXPONENT = 20;
/* Of the heaviest: a float holds this with room to spare. */
static const double LEAST_WEIGHT = 1e-20;

/* One far sample would set h by itself, to reach the others. A probe is left out as an outlier if
 * even its nearest d is so many times the typical d of a pair, and so many times the nearest d of
 * the probes in the tail: the last twentieth, or the last but one. */
static const double BEYOND_TYPICAL = 10, BEYOND_TAIL = 25;
enum { TAIL_SHARE = 20, LEAST_TO_JUDGE = 10 };

/* A Gaussian's best h is a weighted mean of d / dimension, so no less than the mean nearest d
 * gives. An invariant kernel's is smaller, by less than this factor. */
static const double CURVATURE_MARGIN = 8;

/* In log h. */
static const double GRID_STEP = 0.7, TOLERANCE = 0.005;

typedef struct {
    float excess, weight; /* the mean excess of samples of this weight */
} bin;

typedef struct {
    double weight; /* 0 if the probe is left out, or if every other sample is its twin */
    double nearest, median, mean;
    size_t used;
    bin bins[BINS];
} neighbourhood;

typedef struct {
    const gfit_pairs *pairs;
    neighbourhood *around;
    size_t probes;
} objective;

static void summarise(void *shared, const gfit_probe *probe) {
    const objective *goal = shared;
    const gfit_samples *samples = &goal->pairs->sum->samples;
    const double *distances = probe->distances, unit = 1 / goal->pairs->sum->heaviest;
    double nearest = INFINITY;
    for (size_t i = 0; i < samples->count; i++)
        if (distances[i] < nearest && distances[i] > 0) nearest = distances[i];
    if (isinf(nearest)) return;

    double sums[BINS] = {0}, weights[BINS] = {0}, sum = 0, others = 0;
    for (size_t i = 0; i < samples->count; i++) {
        if (!(distances[i] > 0)) continue;
        const float excess = gfit_min((float)(distances[i] - nearest) + LEAST_EXCESS, MOST_EXCESS);
        const uint32_t k =
            gfit_octave_bin(excess, BIN_BITS) - gfit_octave_bin(LEAST_EXCESS, BIN_BITS);
        const double weight = samples->weights ? unit * samples->weights[i] + LEAST_WEIGHT : 1;
        sums[k] += weight * excess;
        weights[k] += weight;
        others += weight;
    }
    neighbourhood *around = goal->around + probe->index;
    double passed = 0;
    for (size_t k = 0; k < BINS; k++) {
        if (weights[k] == 0) continue;
        around->bins[around->used++] =
            (bin){.excess = (float)(sums[k] / weights[k]), .weight = (float)weights[k]};
        if (passed < others / 2) around->median = nearest + sums[k] / weights[k];
        passed += weights[k];
        sum += sums[k];
    }
    around->weight = probe->weight;
    around->nearest = nearest;
    around->mean = nearest + sum / others;
}

static gfit_status leave_out_outliers(const objective *goal, const gfit_context *context,
                                      gfit_error *error) {
    const size_t probes = goal->probes;
    if (probes < LEAST_TO_JUDGE) return GFIT_OK;
    double *medians = calloc(2 * probes, sizeof *medians);
    if (!medians) return gfit_fail_memory(error);
    double *nearest = medians + probes;
    for (size_t i = 0; i < probes; i++) {
        medians[i] = goal->around[i].median;
        nearest[i] = goal->around[i].nearest;
    }
    const size_t tail = probes - 1 - gfit_max(probes / TAIL_SHARE, 1);
    const double limit = fmax(BEYOND_TYPICAL * gfit_order_statistic(medians, probes, probes / 2),
                              BEYOND_TAIL * gfit_order_statistic(nearest, probes, tail));
    free(medians);
    size_t outliers = 0;
    for (neighbourhood *at = goal->around; at < goal->around + probes; at++)
        if (at->nearest > limit) {
            at->weight = 0;
            outliers++;
        }
    if (outliers > 0)
        gfit_note(
            context,
            "%zu of %zu samples tried %s far from all the others, and had no say in the bandwidth",
            outliers, probes, outliers == 1 ? "lies" : "lie");
    return GFIT_OK;
}

static double log_normaliser(const gfit_pairs *pairs, double log_h) {
    const gfit_lie_group *group = pairs->sum->group;
    if (!group) return (double)pairs->dimension / 2 * log_h;
    const gfit_group_kernel kernel = group->linear->kernel(group->n, exp(log_h));
    return gfit_group_log_normaliser(group, &kernel, 1, false);
}

/* The probes' mean log likelihood, up to a constant. */
static double likelihood(const objective *goal, double log_h) {
    const double h = exp(log_h);
    const float rate = (float)(1 / (2 * h));
    double total = 0, weight = 0;
    for (const neighbourhood *at = goal->around; at < goal->around + goal->probes; at++) {
        if (at->weight == 0) continue;
        const float last = LAST_EXPONENT - logf(gfit_min(at->bins[0].weight, 1.0F));
        double sum = 0;
        for (size_t k = 0; k < at->used && at->bins[k].excess * rate < last; k++)
            sum += at->bins[k].weight * expf(-at->bins[k].excess * rate);
        total += at->weight * (log(sum) - at->nearest / (2 * h));
        weight += at->weight;
    }
    return total / weight - log_normaliser(goal->pairs, log_h);
}

static double golden_section(const objective *goal, double low, double high) {
    const double ratio = (sqrt(5) - 1) / 2;
    double left = high - ratio * (high - low), right = low + ratio * (high - low);
    double at_left = likelihood(goal, left), at_right = likelihood(goal, right);
    while (high - low > TOLERANCE) {
        if (at_left > at_right) {
            high = right;
            right = left;
            at_right = at_left;
            left = high - ratio * (high - low);
            at_left = likelihood(goal, left);
        } else {
            low = left;
            left = right;
            at_left = at_right;
            right = low + ratio * (high - low);
            at_right = likelihood(goal, right);
        }
    }
    return (low + high) / 2;
}

/* A grid first, since data at two scales gives the likelihood two peaks. */
static double best_log_h(const objective *goal, double low, double high) {
    double best = high, at_best = -INFINITY;
    for (int step = 0; high - step * GRID_STEP >= low; step++) {
        const double log_h = high - step * GRID_STEP, value = likelihood(goal, log_h);
        if (value > at_best) {
            best = log_h;
            at_best = value;
        }
    }
    return golden_section(goal, fmax(best - GRID_STEP, low), fmin(best + GRID_STEP, high));
}

static double log_within_limits(const gfit_pairs *pairs, double h) {
    return log(fmin(fmax(h, GFIT_BANDWIDTH_FLOOR), pairs->ceiling));
}

static double best_h(const objective *goal) {
    double nearest = 0, mean = 0, terms = 0;
    for (const neighbourhood *at = goal->around; at < goal->around + goal->probes; at++) {
        nearest += at->weight * at->nearest;
        mean += at->weight * at->mean;
        terms += at->weight * (double)goal->pairs->dimension;
    }
    if (terms == 0) return 0;
    return exp(best_log_h(goal, log_within_limits(goal->pairs, nearest / terms / CURVATURE_MARGIN),
                          log_within_limits(goal->pairs, mean / terms)));
}

gfit_status gfit_bandwidth_by_cv(const gfit_pairs *pairs, const gfit_context *context, double *h,
                                 gfit_error *error) {
    const size_t affordable = PAIR_BUDGET / pairs->sum->samples.count;
    const size_t probes = gfit_probe_count(pairs, gfit_max(affordable, LEAST_PROBES));
    objective goal = {pairs, calloc(probes, sizeof *goal.around), probes};
    if (!goal.around) return gfit_fail_memory(error);
    gfit_status status = gfit_probes_visit(pairs, probes, summarise, &goal, context, error);
    if (status == GFIT_OK) status = leave_out_outliers(&goal, context, error);
    if (status == GFIT_OK) *h = best_h(&goal);
    free(goal.around);
    return status;
}
