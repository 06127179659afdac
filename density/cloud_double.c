/* The kernel sum and its distances in double precision. */
#define GFIT_REAL_BITS 64
#include "density/cloud_kernels.h"

static size_t run_distances(const gfit_cloud *cloud, gfit_cloud_point query, size_t first,
                            double distances[GFIT_RUN]) {
    return measure_run(cloud, query, first, distances).count;
}

const gfit_cloud_kernels GFIT_SIMD_NAME(gfit_cloud_double) = {.sum = kernel_sum,
                                                              .distances = run_distances};
