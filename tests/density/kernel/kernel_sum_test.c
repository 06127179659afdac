/* The vector kernel sum, against the definition and against its portable twin. */
#include "density/group/gl2.h"
#include "density/group/gln.h"
#include "density/kernel/kernel_sum.h"
#include "density/numeric/dense.h"
#include "density/numeric/log_sum.h"
#include "tests/support/densities.h"
#include "tests/support/outcomes.h"

#include <math.h>

static const gfit_kernel_sum_simd *const doubles[] = {GFIT_SIMD_COPIES(gfit_kernel_sum_double)};
static const gfit_kernel_sum_simd *const singles[] = {GFIT_SIMD_COPIES(gfit_kernel_sum_single)};

static gfit_kernel_sum sum_on(const gfit_lie_group *group, sample_set set, const double *weights) {
    gfit_kernel_sum sum;
    assert_ok(gfit_kernel_sum_on_group(
        &sum, (gfit_samples){set.values, weights, set.count, set.width}, group, 1, &error));
    return sum;
}

/* By the Schur form. */
static double defined_log_sum(sample_set samples, const double *query, double h) {
    double inverse[4], difference[4];
    gfit_gln_inverse(query, 2, inverse);
    gfit_log_sum total = gfit_log_sum_empty();
    for (size_t i = 0; i < samples.count; i++) {
        gfit_dense_multiply(inverse, samples.values + 4 * i, 2, difference);
        gfit_log_sum_add(&total, -gfit_gln_log_norm2(difference, 2) / (2 * h));
    }
    return gfit_log_sum_value(total) - log((double)samples.count);
}

static void expect_definition(sample_set samples, sample_set queries, double h) {
    gfit_kernel_sum kernel_sum = sum_on(gfit_group_find(GFIT_GROUP_LINEAR, 4), samples, NULL);
    for (const double *query = queries.values; query < queries.values + 4 * queries.count;
         query += 4) {
        const double wanted = defined_log_sum(samples, query, h);
        const double exact = gfit_kernel_sum_log(&kernel_sum, query, h);
        const double quick = gfit_kernel_sum_quick_log(&kernel_sum, query, h);
        cr_assert(fabs(exact - wanted) <= 2e-7 + 1e-12 * fabs(wanted), "%.12g for %.12g", exact,
                  wanted);
        cr_assert(fabs(quick - wanted) <= 1e-3 * (1 + fabs(wanted)), "%g for %g", quick, wanted);
    }
    gfit_kernel_sum_free(&kernel_sum);
}

Test(kernel_sum, matches_the_definition_at_every_spread_and_bandwidth) {
    const double spreads[] = {1e-4, 0.2, 0.6, 1.5}, bandwidths[] = {1e-8, 1e-3, 0.036, 10};
    for (size_t s = 0; s < 4; s++)
        for (size_t b = 0; b < 4; b++)
            expect_definition(matrix_samples(s, 601, 2, spreads[s]),
                              matrix_samples(9 + b, 12, 2, spreads[s]), bandwidths[b]);
}

Test(kernel_sum, matches_the_definition_on_awkward_matrices) {
    double awkward[][4] = {
        {1, 0, 0, 1},         {-1, 0, 0, -1},      {1, 3, 0, 1},          {-1, 3, 0, -1},
        {-6, 3, -3, 0},       {-2, 1, 0, -3},      {0, -1, 1, 0},         {1e9, 0, 0, 1e-9},
        {1e-90, 0, 0, 2e-90}, {1e25, 0, 0, 1e-25}, {-1, -1e-7, 1e-7, -1}, {-1, -1e-3, 4e-3, -1},
    };
    const sample_set all = {(double *)awkward, sizeof awkward / sizeof *awkward, 4};
    const sample_set identity = slice_of(all, 0, 1);
    expect_definition(identity, all, 0.036);
    expect_definition(identity, all, 4);
    for (size_t i = 0; i < all.count; i++) expect_definition(slice_of(all, i, 1), identity, 1);
    expect_definition(slice_of(all, 0, 7), matrix_samples(1, 50, 2, 1), 4);
}

Test(kernel_sum, follows_the_distance_through_every_trace) {
    enum { STEPS = 4000 };
    const sample_set samples = new_samples(STEPS, 4);
    for (size_t i = 0; i < STEPS; i++) {
        const double t = -8 + 16 * ((double)i + 0.5) / STEPS;
        gfit_mat2_write((gfit_mat2){{{2 * t, -1}, {1, 0}}}, samples.values + 4 * i);
    }
    gfit_kernel_sum kernel_sum = sum_on(gfit_group_find(GFIT_GROUP_LINEAR, 4), samples, NULL);
    double *distances = new_samples(STEPS, 1).values;
    gfit_kernel_sum_distances(&kernel_sum, (double[]){1, 0, 0, 1}, distances);
    for (size_t i = 0; i < STEPS; i++) {
        const double wanted =
            gfit_mat2_distance2(gfit_mat2_identity(), gfit_mat2_read(samples.values + 4 * i));
        cr_assert(fabs(distances[i] / wanted - 1) <= 1e-9);
    }
    gfit_kernel_sum_free(&kernel_sum);
}

static void expect_twins(const gfit_kernel_sum_simd *const *levels,
                         const gfit_kernel_sum *kernel_sum, const double *at, double tolerance) {
    double coordinates[GFIT_GROUP_COORDINATES];
    gfit_origin origin;
    const gfit_kernel_query query = gfit_query_of(kernel_sum, at, coordinates, &origin);
    const gfit_scaled_sum wanted = levels[GFIT_SIMD_PORTABLE]->sum(kernel_sum, query, 0.5);
    for (gfit_simd_level level = GFIT_SIMD_PORTABLE; level <= gfit_simd_best(); level++) {
        const gfit_scaled_sum got = levels[level]->sum(kernel_sum, query, 0.5);
        cr_assert(fabs(got.nearest / wanted.nearest - 1) <= tolerance &&
                      fabs(got.sum / wanted.sum - 1) <= tolerance,
                  "level %d, %zu samples", level, kernel_sum->samples.count);
    }
}

Test(kernel_sum, every_level_matches_the_portable_one_at_every_tail_length) {
    const gfit_lie_group *similarity = gfit_group_find(GFIT_GROUP_SIMILARITY, 16);
    const sample_set samples = matrix_samples(4, 2 * GFIT_RUN, 2, 0.8),
                     maps = group_samples(similarity, 4, 2 * GFIT_RUN, 0.8);
    const double *map = normal_samples(5, 3, 4).values,
                 *weights = matrix_samples(6, 2 * GFIT_RUN, 1, 1).values;
    const double query[] = {1.1, 0.2, -0.3, 0.9};
    for (size_t step = 0; step < 80; step++) {
        const size_t count = step < 40 ? step + 1 : GFIT_RUN + step - 45;
        gfit_kernel_sum sums[3] = {
            sum_on(gfit_group_find(GFIT_GROUP_LINEAR, 4), slice_of(samples, 0, count), NULL)};
        assert_ok(gfit_kernel_sum_euclidean(
            &sums[1], (gfit_samples){samples.values, weights, count, 4}, map, 3, &error));
        sums[2] = sum_on(similarity, slice_of(maps, 1, count), weights);
        for (size_t k = 0; k < 3; k++) {
            expect_twins(doubles, &sums[k], k < 2 ? query : maps.values, 1e-8);
            if (k < 2) expect_twins(singles, &sums[k], query, 2e-4);
            gfit_kernel_sum_free(&sums[k]);
        }
    }
}

Test(kernel_sum, matches_each_group_s_own_distance_with_weights) {
    enum { COUNT = 70 };
    const double *weights = matrix_samples(6, COUNT, 1, 3).values, h = 0.3;
    EACH_GROUP(group) {
        if (group->metric == GFIT_METRIC_SCALAR) continue;
        const sample_set set = group_samples(group, 1, COUNT + 20, 1.2);
        gfit_kernel_sum sum = sum_on(group, slice_of(set, 0, COUNT), weights);
        for (size_t q = COUNT; q < set.count; q++) {
            gfit_origin query;
            gfit_origin_set(&query, group, 1, set.values + q * set.width);
            gfit_log_sum wanted = gfit_log_sum_empty();
            for (size_t i = 0; i < COUNT; i++) {
                const gfit_distance2 d = gfit_origin_distance2(&query, set.values + i * set.width);
                gfit_log_sum_add(&wanted, log(weights[i] / sum.total_weight) -
                                              (d.linear + d.shift) / (2 * h));
            }
            cr_assert(fabs(gfit_kernel_sum_log(&sum, set.values + q * set.width, h) -
                           gfit_log_sum_value(wanted)) <= 2e-7);
        }
        gfit_kernel_sum_free(&sum);
    }
}
