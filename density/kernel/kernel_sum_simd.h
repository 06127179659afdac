/* The kernel sum, written once for both precisions and every vector level. */
#ifndef GFIT_DENSITY_KERNEL_KERNEL_SUM_SIMD_H
#define GFIT_DENSITY_KERNEL_KERNEL_SUM_SIMD_H

#include "base/arithmetic.h"
#include "density/kernel/distances_simd.h"

typedef struct {
    size_t count;
    real nearest;
} run_summary;

/* The lanes past the last sample become infinite. An `h` of 0 leaves out the weights. */
static run_summary measure_run(const gfit_kernel_sum *sum, gfit_kernel_query query, real h,
                               size_t first, real distances[GFIT_RUN]) {
    const size_t count = gfit_min(sum->samples.count - first, GFIT_RUN);
    vreal least = sum->metric == GFIT_METRIC_GL2
                      ? gl2_distances(sum, query, first, count, distances)
                  : sum->metric == GFIT_METRIC_QUATERNION
                      ? quaternion_distances(sum, query, first, count, distances)
                      : euclidean_distances(sum, query, first, count, distances);
    if (sum->group && sum->group->shifts) least = add_shifts(sum, query, first, count, distances);
    if (sum->samples.weights) least = add_handicaps(sum, h, first, count, distances);
    for (size_t i = count; i % REAL_LANES != 0; i++) distances[i] = INFINITY;
    return (run_summary){.count = count, .nearest = rleast(least)};
}

static gfit_scaled_sum scaled_sum(const gfit_kernel_sum *sum, gfit_kernel_query query, double h) {
    _Alignas(GFIT_VECTOR_BYTES) real distances[GFIT_RUN];
    const real rate = (real)(M_LOG2E / (2 * h));
    real nearest = INFINITY;
    vreal total = rsplat(0);
    for (size_t first = 0; first < sum->samples.count; first += GFIT_RUN) {
        const run_summary run = measure_run(sum, query, (real)h, first, distances);
        if (run.nearest < nearest) {
            total *= rexp2_negated(rsplat((nearest - run.nearest) * rate));
            nearest = run.nearest;
        }
        for (size_t i = 0; i < run.count; i += REAL_LANES)
            total += rexp2_negated((rload(distances + i) - nearest) * rate);
    }
    return (gfit_scaled_sum){.nearest = nearest, .sum = rsum(total)};
}

#endif
