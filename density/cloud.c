#include "density/cloud.h"

#include "base/error.h"
#include "density/dense.h"
#include "density/gl2.h"
#include "density/log_sum.h"
#include "density/samples.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, QUICK_WIDTH = 4 };

/* The vector code's distances on GL+(2) are good to this share, so to 1e-7 in an exponent d / 2h
 * of up to FAR_EXPONENT. For a query farther than that, the terms that count are done again. */
static const double DISTANCE_ERROR = 1e-9, FAR_EXPONENT = 100;

static const gfit_cloud_kernels *const double_kernels[] = {GFIT_SIMD_COPIES(gfit_cloud_double)};
static const gfit_cloud_kernels *const single_kernels[] = {GFIT_SIMD_COPIES(gfit_cloud_single)};

gfit_cloud_point gfit_cloud_query(const gfit_cloud *cloud, const double *sample,
                                  double *coordinates) {
    if (cloud->map) {
        double offset[GFIT_MAX_WIDTH]; /* from the first sample: a far origin would cost digits */
        for (size_t k = 0; k < cloud->width; k++) offset[k] = sample[k] - cloud->samples[k];
        gfit_dense_apply(cloud->map, cloud->coordinates, offset, cloud->width, coordinates);
    } else {
        const double scale = sqrt(gfit_mat2_det(gfit_mat2_read(sample)));
        for (size_t k = 0; k < 4; k++) coordinates[k] = sample[k] / scale;
        coordinates[4] = M_SQRT2 * log(scale);
    }
    return (gfit_cloud_point){.sample = sample, .coordinates = coordinates};
}

static gfit_status lay_out(gfit_cloud *cloud, gfit_error *error) {
    const size_t padded = (cloud->count + GFIT_TILE - 1) / GFIT_TILE * GFIT_TILE;
    const size_t values = padded * cloud->coordinates;
    cloud->tiles = aligned_alloc(CACHE_LINE, values * sizeof *cloud->tiles);
    if (!cloud->tiles) return gfit_fail_memory(error);
    double coordinates[GFIT_MAX_WIDTH] = {0};
    for (size_t i = 0; i < padded; i++) {
        if (i < cloud->count)
            gfit_cloud_query(cloud, cloud->samples + i * cloud->width, coordinates);
        double *lane = cloud->tiles + (i - i % GFIT_TILE) * cloud->coordinates + i % GFIT_TILE;
        for (size_t k = 0; k < cloud->coordinates; k++) lane[k * GFIT_TILE] = coordinates[k];
    }
    if (cloud->width != QUICK_WIDTH) return GFIT_OK;
    cloud->single_tiles = aligned_alloc(CACHE_LINE, values * sizeof *cloud->single_tiles);
    if (!cloud->single_tiles) return gfit_fail_memory(error);
    for (size_t i = 0; i < values; i++) cloud->single_tiles[i] = (float)cloud->tiles[i];
    return GFIT_OK;
}

gfit_status gfit_cloud_on_gl2(gfit_cloud *cloud, const double *samples, size_t count,
                              gfit_error *error) {
    *cloud = (gfit_cloud){
        .samples = samples, .count = count, .width = 4, .coordinates = GFIT_GL2_COORDINATES};
    return lay_out(cloud, error);
}

gfit_status gfit_cloud_euclidean(gfit_cloud *cloud, const double *samples, size_t count,
                                 size_t width, const double *map, size_t coordinates,
                                 gfit_error *error) {
    *cloud = (gfit_cloud){
        .samples = samples, .count = count, .width = width, .coordinates = coordinates};
    cloud->map = malloc(coordinates * width * sizeof *map);
    if (!cloud->map) return gfit_fail_memory(error);
    memcpy(cloud->map, map, coordinates * width * sizeof *map);
    return lay_out(cloud, error);
}

void gfit_cloud_free(gfit_cloud *cloud) {
    free(cloud->map);
    free(cloud->tiles);
    free(cloud->single_tiles);
    *cloud = (gfit_cloud){0};
}

static double far_log_sum(const gfit_cloud *cloud, gfit_cloud_point query, double h,
                          double nearest) {
    const double reach = nearest * (1 + 2 * DISTANCE_ERROR) + 2 * h * GFIT_NEGLIGIBLE_LOG;
    const gfit_mat2 from = gfit_mat2_read(query.sample);
    gfit_log_sum total = gfit_log_sum_empty();
    for (size_t first = 0; first < cloud->count; first += GFIT_RUN) {
        double rough[GFIT_RUN];
        const size_t count =
            double_kernels[gfit_simd_best()]->distances(cloud, query, first, rough);
        for (size_t i = 0; i < count; i++) {
            if (rough[i] > reach) continue;
            const gfit_mat2 to = gfit_mat2_read(cloud->samples + (first + i) * cloud->width);
            gfit_log_sum_add(&total, -gfit_mat2_distance2(from, to) / (2 * h));
        }
    }
    return gfit_log_sum_value(total);
}

static double log_of(gfit_kernel_sum total, double h) {
    return isfinite(total.nearest) ? log(total.sum) - total.nearest / (2 * h) : -INFINITY;
}

double gfit_cloud_log_sum(const gfit_cloud *cloud, const double *query, double h) {
    double coordinates[GFIT_MAX_WIDTH];
    const gfit_cloud_point placed = gfit_cloud_query(cloud, query, coordinates);
    const gfit_kernel_sum total = double_kernels[gfit_simd_best()]->sum(cloud, placed, h);
    if (!cloud->map && total.nearest > 2 * h * FAR_EXPONENT)
        return far_log_sum(cloud, placed, h, total.nearest);
    return log_of(total, h);
}

double gfit_cloud_quick_log_sum(const gfit_cloud *cloud, const double *query, double h) {
    double coordinates[GFIT_GL2_COORDINATES];
    const gfit_cloud_point placed = gfit_cloud_query(cloud, query, coordinates);
    const double quick = log_of(single_kernels[gfit_simd_best()]->sum(cloud, placed, h), h);
    return isfinite(quick) ? quick : gfit_cloud_log_sum(cloud, query, h); /* past a float's range */
}

void gfit_cloud_distances(const gfit_cloud *cloud, const double *query, double *distances) {
    double coordinates[GFIT_MAX_WIDTH], run[GFIT_RUN];
    const gfit_cloud_point placed = gfit_cloud_query(cloud, query, coordinates);
    for (size_t first = 0; first < cloud->count; first += GFIT_RUN) {
        const size_t count = double_kernels[gfit_simd_best()]->distances(cloud, placed, first, run);
        memcpy(distances + first, run, count * sizeof *run);
    }
}
