/* The kernel sum and its distances in double precision. */
#define GFIT_REAL_BITS 64
#include "density/kernel/kernel_sum_simd.h"

static size_t run_distances(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t first,
                            double distances[GFIT_RUN]) {
    return measure_run(sum, query, 0, first, distances).count;
}

const gfit_kernel_sum_simd GFIT_SIMD_NAME(gfit_kernel_sum_double) = {.sum = scaled_sum,
                                                                     .distances = run_distances};
