#include "density/kernel/kernel_sum.h"

#include "base/error.h"
#include "base/grow.h"
#include "density/group/gl2.h"
#include "density/group/rotation.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"
#include "density/numeric/log_sum.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, QUICK_WIDTH = 4 };

/* The vector code's distances on GL+(2) are good to this share, so to 1e-7 in an exponent d / 2h
 * of up to FAR_EXPONENT. For a query farther than that, the terms that count are done again. */
static const double DISTANCE_ERROR = 1e-9, FAR_EXPONENT = 100;

static const gfit_kernel_sum_simd *const double_levels[] = {
    GFIT_SIMD_COPIES(gfit_kernel_sum_double)};
static const gfit_kernel_sum_simd *const single_levels[] = {
    GFIT_SIMD_COPIES(gfit_kernel_sum_single)};

/* Vectors and shifts are measured from the first sample's: a far origin would cost digits. */
static void find_coordinates(const gfit_kernel_sum *sum, const double *sample,
                             double *coordinates) {
    const double *first = sum->samples.values;
    if (sum->metric == GFIT_METRIC_EUCLIDEAN) {
        double offset[GFIT_MAX_WIDTH];
        for (size_t k = 0; k < sum->samples.width; k++) offset[k] = sample[k] - first[k];
        gfit_dense_apply(sum->map, sum->coordinates, offset, sum->samples.width, coordinates);
        return;
    }
    const size_t n = sum->group->n;
    gfit_group_element element;
    gfit_element_read(sum->group, sample, &element);
    double scale;
    if (sum->metric == GFIT_METRIC_GL2) {
        scale = sqrt(gfit_mat2_det(gfit_mat2_read(element.linear)));
        for (size_t k = 0; k < 4; k++) coordinates[k] = element.linear[k] / scale;
    } else {
        scale = gfit_rotation_scale(element.linear, n);
        gfit_rotation_quaternion(element.linear, n, coordinates);
    }
    coordinates[4] = sqrt((double)n) * log(scale);
    for (size_t k = 0; k < sum->group->shifts; k++)
        coordinates[GFIT_LINEAR_COORDINATES + k] =
            (element.shift[k] - first[k * (n + 1) + n]) / sum->length;
}

gfit_kernel_query gfit_query_of(const gfit_kernel_sum *sum, const double *sample,
                                double *coordinates, gfit_origin *origin) {
    if (sum->tiles) find_coordinates(sum, sample, coordinates);
    if (sum->group) gfit_origin_set(origin, sum->group, sum->length, sample);
    return (gfit_kernel_query){.coordinates = coordinates, .origin = origin};
}

/* A weight acts as h times this, added to the sample's distance. */
static double handicap(const gfit_kernel_sum *sum, size_t sample) {
    return sum->samples.weights ? 2 * log(sum->heaviest / sum->samples.weights[sample]) : 0;
}

static gfit_status add_up_weights(gfit_kernel_sum *sum, gfit_error *error) {
    const gfit_samples *samples = &sum->samples;
    if (samples->weights && !(sum->cumulative = calloc(samples->count, sizeof *sum->cumulative)))
        return gfit_fail_memory(error);
    for (size_t i = 0; i < samples->count; i++) {
        sum->heaviest = fmax(sum->heaviest, gfit_weight_at(samples, i));
        sum->total_weight += gfit_weight_at(samples, i);
        if (sum->cumulative) sum->cumulative[i] = sum->total_weight;
    }
    return GFIT_OK;
}

static gfit_status lay_out(gfit_kernel_sum *sum, gfit_error *error) {
    GFIT_TRY(add_up_weights(sum, error));
    if (sum->metric == GFIT_METRIC_SCALAR) return GFIT_OK;
    const gfit_samples *samples = &sum->samples;
    sum->stride = sum->coordinates + (samples->weights != NULL);
    const size_t padded = (samples->count + GFIT_TILE - 1) / GFIT_TILE * GFIT_TILE;
    const size_t values = padded * sum->stride;
    sum->tiles = aligned_alloc(CACHE_LINE, values * sizeof *sum->tiles);
    if (!sum->tiles) return gfit_fail_memory(error);
    double coordinates[GFIT_MAX_WIDTH + 1] = {0};
    for (size_t i = 0; i < padded; i++) {
        if (i < samples->count) {
            find_coordinates(sum, gfit_sample_at(samples, i), coordinates);
            coordinates[sum->coordinates] = handicap(sum, i);
        }
        double *lane = sum->tiles + (i - i % GFIT_TILE) * sum->stride + i % GFIT_TILE;
        for (size_t k = 0; k < sum->stride; k++) lane[k * GFIT_TILE] = coordinates[k];
    }
    if (samples->width != QUICK_WIDTH) return GFIT_OK;
    sum->single_tiles = aligned_alloc(CACHE_LINE, values * sizeof *sum->single_tiles);
    if (!sum->single_tiles) return gfit_fail_memory(error);
    for (size_t i = 0; i < values; i++) sum->single_tiles[i] = (float)sum->tiles[i];
    return GFIT_OK;
}

gfit_status gfit_kernel_sum_on_group(gfit_kernel_sum *sum, gfit_samples samples,
                                     const gfit_lie_group *group, double length,
                                     gfit_error *error) {
    *sum = (gfit_kernel_sum){.samples = samples,
                             .metric = group->metric,
                             .group = group,
                             .length = length,
                             .coordinates = GFIT_LINEAR_COORDINATES + group->shifts};
    return lay_out(sum, error);
}

gfit_status gfit_kernel_sum_euclidean(gfit_kernel_sum *sum, gfit_samples samples, const double *map,
                                      size_t coordinates, gfit_error *error) {
    *sum = (gfit_kernel_sum){
        .samples = samples, .metric = GFIT_METRIC_EUCLIDEAN, .coordinates = coordinates};
    sum->map = gfit_copy_of(map, coordinates * samples.width * sizeof *map);
    if (!sum->map) return gfit_fail_memory(error);
    return lay_out(sum, error);
}

void gfit_kernel_sum_free(gfit_kernel_sum *sum) {
    free(sum->map);
    free(sum->cumulative);
    free(sum->tiles);
    free(sum->single_tiles);
    *sum = (gfit_kernel_sum){0};
}

static double scalar_distance(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t sample) {
    const gfit_distance2 parts =
        gfit_origin_distance2(query.origin, gfit_sample_at(&sum->samples, sample));
    return parts.linear + parts.shift;
}

/* Term by term, by the group's own distance. If there are tiles, the vector code first rules out
 * the samples that are too far beyond the nearest to count. */
static double scalar_log_sum(const gfit_kernel_sum *sum, gfit_kernel_query query, double h,
                             double nearest) {
    const double reach = nearest * (1 + 2 * DISTANCE_ERROR) + 2 * h * GFIT_NEGLIGIBLE_LOG;
    gfit_log_sum total = gfit_log_sum_empty();
    double rough[GFIT_RUN] = {0};
    for (size_t i = 0; i < sum->samples.count; i++) {
        if (sum->tiles && i % GFIT_RUN == 0)
            double_levels[gfit_simd_best()]->distances(sum, query, i, rough);
        if (rough[i % GFIT_RUN] > reach) continue;
        gfit_log_sum_add(&total, -scalar_distance(sum, query, i) / (2 * h) - handicap(sum, i) / 2);
    }
    return gfit_log_sum_value(total);
}

static double log_of(gfit_scaled_sum total, double h) {
    return isfinite(total.nearest) ? log(total.sum) - total.nearest / (2 * h) : -INFINITY;
}

static double log_of_weights(const gfit_kernel_sum *sum) {
    return log(sum->total_weight / sum->heaviest);
}

double gfit_kernel_sum_log(const gfit_kernel_sum *sum, const double *query, double h) {
    double coordinates[GFIT_MAX_WIDTH];
    gfit_origin origin;
    const gfit_kernel_query placed = gfit_query_of(sum, query, coordinates, &origin);
    if (!sum->tiles) return scalar_log_sum(sum, placed, h, 0) - log_of_weights(sum);
    const gfit_scaled_sum total = double_levels[gfit_simd_best()]->sum(sum, placed, h);
    const bool far = sum->metric == GFIT_METRIC_GL2 && total.nearest > 2 * h * FAR_EXPONENT;
    return (far ? scalar_log_sum(sum, placed, h, total.nearest) : log_of(total, h)) -
           log_of_weights(sum);
}

double gfit_kernel_sum_quick_log(const gfit_kernel_sum *sum, const double *query, double h) {
    double coordinates[GFIT_LINEAR_COORDINATES];
    gfit_origin origin;
    const gfit_kernel_query placed = gfit_query_of(sum, query, coordinates, &origin);
    const double quick = log_of(single_levels[gfit_simd_best()]->sum(sum, placed, h), h);
    if (!isfinite(quick)) return gfit_kernel_sum_log(sum, query, h); /* past a float's range */
    return quick - log_of_weights(sum);
}

void gfit_kernel_sum_distances(const gfit_kernel_sum *sum, const double *query, double *distances) {
    double coordinates[GFIT_MAX_WIDTH], run[GFIT_RUN];
    gfit_origin origin;
    const gfit_kernel_query placed = gfit_query_of(sum, query, coordinates, &origin);
    if (!sum->tiles) {
        for (size_t i = 0; i < sum->samples.count; i++)
            distances[i] = scalar_distance(sum, placed, i);
        return;
    }
    for (size_t first = 0; first < sum->samples.count; first += GFIT_RUN) {
        const size_t count = double_levels[gfit_simd_best()]->distances(sum, placed, first, run);
        memcpy(distances + first, run, count * sizeof *run);
    }
}

const double *gfit_kernel_sum_pick(const gfit_kernel_sum *sum, gfit_rng *rng) {
    if (!sum->cumulative)
        return gfit_sample_at(&sum->samples, gfit_rng_below(rng, sum->samples.count));
    const double wanted = gfit_rng_uniform(rng) * sum->total_weight;
    size_t low = 0, high = sum->samples.count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sum->cumulative[middle] < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return gfit_sample_at(&sum->samples, low);
}
