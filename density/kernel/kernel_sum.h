/* Samples laid out for vector code, and the kernel sum over them: sum_i w_i exp(-d_i / 2h), with
 * d_i the squared distance from a query to sample i, and weights w_i that sum to 1. */
#ifndef GFIT_DENSITY_KERNEL_KERNEL_SUM_H
#define GFIT_DENSITY_KERNEL_KERNEL_SUM_H

#include "base/cpu.h"
#include "density/group/origin.h"
#include "density/numeric/samples.h"

/* A tile holds this many samples, a coordinate at a time. Sums go a run of tiles at a time, whose
 * distances stay in the first-level cache. */
enum { GFIT_TILE = 16, GFIT_RUN = 32 * GFIT_TILE };

/* On a group the coordinates are four for L / s, with s = (det L)^(1/n): its entries or its
 * quaternion. Then come sqrt n ln s, and any shift. */
enum {
    GFIT_LINEAR_COORDINATES = 5,
    GFIT_GROUP_COORDINATES = GFIT_LINEAR_COORDINATES + GFIT_MAX_SHIFTS
};

typedef struct {
    gfit_samples samples; /* borrowed */
    gfit_metric metric;
    const gfit_lie_group *group; /* null for the Euclidean metric */
    double length;               /* the unit of the group's shifts */
    double *map; /* Euclidean: coordinates x width, for the distance |map (x - y)| */

    double heaviest, total_weight;
    double *cumulative; /* the running sum of the weights, if there are any */

    /* A sample has `coordinates` numbers in its tile, and `stride` with the one for its weight, if
     * any. The last tile is filled up with copies of the last sample. The scalar metric has none.
     */
    size_t coordinates, stride;
    double *tiles;
    float *single_tiles; /* only for samples of four numbers */
} gfit_kernel_sum;

/* Free a kernel sum with gfit_kernel_sum_free even after a failure. */
gfit_status gfit_kernel_sum_on_group(gfit_kernel_sum *sum, gfit_samples samples,
                                     const gfit_lie_group *group, double length, gfit_error *error);
/* Copies `map`. */
gfit_status gfit_kernel_sum_euclidean(gfit_kernel_sum *sum, gfit_samples samples, const double *map,
                                      size_t coordinates, gfit_error *error);
void gfit_kernel_sum_free(gfit_kernel_sum *sum);

/* The logarithm of the kernel sum: to 1e-7, and in single precision for samples of four numbers. */
double gfit_kernel_sum_log(const gfit_kernel_sum *sum, const double *query, double h);
double gfit_kernel_sum_quick_log(const gfit_kernel_sum *sum, const double *query, double h);

/* Every d_i, and exactly 0 for the query's twins. */
void gfit_kernel_sum_distances(const gfit_kernel_sum *sum, const double *query, double *distances);

/* A sample, chosen in proportion to its weight. */
const double *gfit_kernel_sum_pick(const gfit_kernel_sum *sum, gfit_rng *rng);

/* The rest is between kernel_sum.c and its vector code. */

typedef struct {
    const double *coordinates;
    const gfit_origin *origin; /* the sample as one; set only on a group */
} gfit_kernel_query;

/* The query points into `coordinates` and `origin`. */
gfit_kernel_query gfit_query_of(const gfit_kernel_sum *sum, const double *sample,
                                double *coordinates, gfit_origin *origin);

typedef struct {
    double nearest; /* the least d_i, each taken with 2h ln(heaviest / w_i) added */
    double sum;     /* of exp((nearest - d_i) / 2h) */
} gfit_scaled_sum;

typedef struct {
    gfit_scaled_sum (*sum)(const gfit_kernel_sum *sum, gfit_kernel_query query, double h);
    /* Writes the distances of the run that starts at sample `first`, and returns their count. */
    size_t (*distances)(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t first,
                        double distances[GFIT_RUN]);
} gfit_kernel_sum_simd;

GFIT_SIMD_DECLARE(gfit_kernel_sum_simd, gfit_kernel_sum_double);
GFIT_SIMD_DECLARE(gfit_kernel_sum_simd, gfit_kernel_sum_single); /* has only `sum` */

#endif
