/* Samples laid out for vector code, and the kernel sum over them: sum_i exp(-d_i / 2h), with d_i
 * the squared distance from a query to sample i. */
#ifndef GFIT_DENSITY_CLOUD_H
#define GFIT_DENSITY_CLOUD_H

#include "base/cpu.h"

/* A tile holds this many samples, a coordinate at a time. Sums go a run of tiles at a time, whose
 * distances stay in the first-level cache. */
enum { GFIT_TILE = 16, GFIT_RUN = 32 * GFIT_TILE };

/* On GL+(2) the coordinates are the entries of T / s and then sqrt 2 ln s, with s = sqrt det T. */
enum { GFIT_GL2_COORDINATES = 5 };

typedef struct {
    const double *samples; /* borrowed */
    size_t count, width;
    size_t coordinates;
    double *map; /* coordinates x width, for the distance |map (x - y)|; null on GL+(2) */
    /* The last tile is filled up with copies of the last sample. */
    double *tiles;
    float *single_tiles; /* only for samples of four numbers */
} gfit_cloud;

/* Free a cloud with gfit_cloud_free even after a failure. */
gfit_status gfit_cloud_on_gl2(gfit_cloud *cloud, const double *samples, size_t count,
                              gfit_error *error);
/* Copies `map`. */
gfit_status gfit_cloud_euclidean(gfit_cloud *cloud, const double *samples, size_t count,
                                 size_t width, const double *map, size_t coordinates,
                                 gfit_error *error);
void gfit_cloud_free(gfit_cloud *cloud);

/* The logarithm of the kernel sum: to 1e-7, and in single precision for samples of four numbers. */
double gfit_cloud_log_sum(const gfit_cloud *cloud, const double *query, double h);
double gfit_cloud_quick_log_sum(const gfit_cloud *cloud, const double *query, double h);

/* Every d_i, and exactly 0 for the query's twins. */
void gfit_cloud_distances(const gfit_cloud *cloud, const double *query, double *distances);

/* The rest is between cloud.c and its vector kernels. */

typedef struct {
    const double *sample, *coordinates;
} gfit_cloud_point;

gfit_cloud_point gfit_cloud_query(const gfit_cloud *cloud, const double *sample,
                                  double *coordinates);

typedef struct {
    double nearest; /* the least d_i */
    double sum;     /* of exp((nearest - d_i) / 2h) */
} gfit_kernel_sum;

typedef struct {
    gfit_kernel_sum (*sum)(const gfit_cloud *cloud, gfit_cloud_point query, double h);
    /* Writes the distances of the run that starts at sample `first`, and returns their count. */
    size_t (*distances)(const gfit_cloud *cloud, gfit_cloud_point query, size_t first,
                        double distances[GFIT_RUN]);
} gfit_cloud_kernels;

GFIT_SIMD_DECLARE(gfit_cloud_kernels, gfit_cloud_double);
GFIT_SIMD_DECLARE(gfit_cloud_kernels, gfit_cloud_single); /* has only `sum` */

#endif
