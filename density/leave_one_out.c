/* The h under which each probe is likeliest, given the samples other than itself and its twins.
 *
 * The distances are measured once. A probe's are kept as the nearest and a histogram of the excess
 * over it, so that trying an h costs the same however many samples there are. */
#include "density/bandwidth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Every sample is a probe up to about 1,450 of them. */
enum { PAIR_BUDGET = 1 << 21, LEAST_PROBES = 256 };

/* A bin is the floats that agree in exponent and first three bits: eight bins an octave, from
 * well under the floor of h to well over any h that is chosen. */
enum { DROPPED_BITS = 23 - 3, OCTAVES = 48, BINS = 8 * OCTAVES + 1 };
static const float LEAST_EXCESS = 0x1p-30F, MOST_EXCESS = 0x1p18F;

/* Terms with a larger exponent cannot move the best h. */
static const float LAST_EXPONENT = 20;

/* A Gaussian's best h is a weighted mean of d / dimension, so no less than the mean nearest d
 * gives. An invariant kernel's is smaller, by less than this factor. */
static const double CURVATURE_MARGIN = 8;

/* In log h. */
static const double GRID_STEP = 0.7, TOLERANCE = 0.005;

typedef struct {
    float excess, count; /* the mean excess of this many samples */
} bin;

typedef struct {
    double nearest, mean;
    size_t used; /* 0 if every other sample is a twin */
    bin bins[BINS];
} neighbourhood;

typedef struct {
    const gfit_pairs *pairs;
    const neighbourhood *around;
    size_t probes;
} objective;

static uint32_t bin_key(float excess) {
    uint32_t bits;
    memcpy(&bits, &excess, sizeof bits);
    return bits >> DROPPED_BITS;
}

static void summarise(void *shared, size_t probe, const double *distances, size_t count) {
    neighbourhood *around = (neighbourhood *)shared + probe;
    double nearest = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (distances[i] < nearest && distances[i] > 0) nearest = distances[i];
    if (isinf(nearest)) return;

    double sums[BINS] = {0};
    size_t counts[BINS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (!(distances[i] > 0)) continue;
        const float gap = (float)(distances[i] - nearest) + LEAST_EXCESS;
        const float excess = gap < MOST_EXCESS ? gap : MOST_EXCESS;
        const uint32_t k = bin_key(excess) - bin_key(LEAST_EXCESS);
        sums[k] += excess;
        counts[k]++;
    }
    double sum = 0, others = 0;
    for (size_t k = 0; k < BINS; k++) {
        if (counts[k] == 0) continue;
        around->bins[around->used++] =
            (bin){.excess = (float)(sums[k] / (double)counts[k]), .count = (float)counts[k]};
        sum += sums[k];
        others += (double)counts[k];
    }
    around->nearest = nearest;
    around->mean = nearest + sum / others;
}

/* The probes' mean log likelihood, up to a constant. */
static double likelihood(const objective *goal, double log_h) {
    const gfit_pairs *pairs = goal->pairs;
    const double h = exp(log_h);
    const float rate = (float)(1 / (2 * h));
    double total = 0, probes = 0;
    for (const neighbourhood *at = goal->around; at < goal->around + goal->probes; at++) {
        if (at->used == 0) continue;
        double sum = 0;
        for (size_t k = 0; k < at->used && at->bins[k].excess * rate < LAST_EXPONENT; k++)
            sum += at->bins[k].count * expf(-at->bins[k].excess * rate);
        total += log(sum) - at->nearest / (2 * h);
        probes++;
    }
    return total / probes - (pairs->log_normaliser ? pairs->log_normaliser(pairs->self, h)
                                                   : (double)pairs->dimension / 2 * log_h);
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
        nearest += at->nearest;
        mean += at->mean;
        if (at->used > 0) terms += (double)goal->pairs->dimension;
    }
    if (terms == 0) return 0;
    return exp(best_log_h(goal, log_within_limits(goal->pairs, nearest / terms / CURVATURE_MARGIN),
                          log_within_limits(goal->pairs, mean / terms)));
}

gfit_status gfit_bandwidth_by_cv(const gfit_pairs *pairs, const gfit_context *context, double *h,
                                 gfit_error *error) {
    const size_t affordable = PAIR_BUDGET / pairs->count;
    const size_t probes =
        gfit_probe_count(pairs, affordable > LEAST_PROBES ? affordable : LEAST_PROBES);
    neighbourhood *around = calloc(probes, sizeof *around);
    if (!around) return gfit_fail_memory(error);
    const gfit_status status = gfit_probes_visit(pairs, probes, summarise, around, context, error);
    if (status == GFIT_OK) *h = best_h(&(objective){pairs, around, probes});
    free(around);
    return status;
}
