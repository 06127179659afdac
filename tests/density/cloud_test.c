/* The vector kernel sum, against the definition and against its portable twin. */
#include "density/cloud.h"
#include "density/dense.h"
#include "density/gl2.h"
#include "density/gln.h"
#include "density/log_sum.h"
#include "tests/support/densities.h"
#include "tests/support/outcomes.h"

#include <math.h>

static const gfit_cloud_kernels *const doubles[] = {GFIT_SIMD_COPIES(gfit_cloud_double)};
static const gfit_cloud_kernels *const singles[] = {GFIT_SIMD_COPIES(gfit_cloud_single)};

/* By the Schur form. */
static double defined_log_sum(sample_set samples, const double *query, double h) {
    double inverse[4], difference[4];
    gfit_gln_inverse(query, 2, inverse);
    gfit_log_sum total = gfit_log_sum_empty();
    for (size_t i = 0; i < samples.count; i++) {
        gfit_dense_multiply(inverse, samples.values + 4 * i, 2, difference);
        gfit_log_sum_add(&total, -gfit_gln_log_norm2(difference, 2) / (2 * h));
    }
    return gfit_log_sum_value(total);
}

static void expect_definition(sample_set samples, sample_set queries, double h) {
    gfit_cloud cloud;
    assert_ok(gfit_cloud_on_gl2(&cloud, samples.values, samples.count, &error));
    for (const double *query = queries.values; query < queries.values + 4 * queries.count;
         query += 4) {
        const double wanted = defined_log_sum(samples, query, h);
        const double exact = gfit_cloud_log_sum(&cloud, query, h);
        const double quick = gfit_cloud_quick_log_sum(&cloud, query, h);
        cr_assert(fabs(exact - wanted) <= 2e-7 + 1e-12 * fabs(wanted), "%.12g for %.12g", exact,
                  wanted);
        cr_assert(fabs(quick - wanted) <= 1e-3 * (1 + fabs(wanted)), "%g for %g", quick, wanted);
    }
    gfit_cloud_free(&cloud);
}

Test(cloud, matches_the_definition_at_every_spread_and_bandwidth) {
    const double spreads[] = {1e-4, 0.2, 0.6, 1.5}, bandwidths[] = {1e-8, 1e-3, 0.036, 10};
    for (size_t s = 0; s < 4; s++)
        for (size_t b = 0; b < 4; b++)
            expect_definition(matrix_samples(s, 601, 2, spreads[s]),
                              matrix_samples(9 + b, 12, 2, spreads[s]), bandwidths[b]);
}

Test(cloud, matches_the_definition_on_awkward_matrices) {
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

Test(cloud, follows_the_distance_through_every_trace) {
    enum { STEPS = 4000 };
    const sample_set samples = new_samples(STEPS, 4);
    for (size_t i = 0; i < STEPS; i++) {
        const double t = -8 + 16 * ((double)i + 0.5) / STEPS;
        gfit_mat2_write((gfit_mat2){{{2 * t, -1}, {1, 0}}}, samples.values + 4 * i);
    }
    gfit_cloud cloud;
    double *distances = new_samples(STEPS, 1).values;
    assert_ok(gfit_cloud_on_gl2(&cloud, samples.values, STEPS, &error));
    gfit_cloud_distances(&cloud, (double[]){1, 0, 0, 1}, distances);
    for (size_t i = 0; i < STEPS; i++) {
        const double wanted =
            gfit_mat2_distance2(gfit_mat2_identity(), gfit_mat2_read(samples.values + 4 * i));
        cr_assert(fabs(distances[i] / wanted - 1) <= 1e-9);
    }
    gfit_cloud_free(&cloud);
}

static void expect_twins(const gfit_cloud_kernels *const *levels, const gfit_cloud *cloud,
                         double tolerance) {
    double coordinates[GFIT_GL2_COORDINATES];
    const gfit_cloud_point query =
        gfit_cloud_query(cloud, (double[]){1.1, 0.2, -0.3, 0.9}, coordinates);
    const gfit_kernel_sum wanted = levels[GFIT_SIMD_PORTABLE]->sum(cloud, query, 0.5);
    for (gfit_simd_level level = GFIT_SIMD_PORTABLE; level <= gfit_simd_best(); level++) {
        const gfit_kernel_sum got = levels[level]->sum(cloud, query, 0.5);
        cr_assert(fabs(got.nearest / wanted.nearest - 1) <= tolerance &&
                      fabs(got.sum / wanted.sum - 1) <= tolerance,
                  "level %d, %zu samples", level, cloud->count);
    }
}

Test(cloud, every_level_matches_the_portable_one_at_every_tail_length) {
    const sample_set samples = matrix_samples(4, 2 * GFIT_RUN, 2, 0.8);
    const double *map = normal_samples(5, 3, 4).values;
    for (size_t step = 0; step < 80; step++) {
        const size_t count = step < 40 ? step + 1 : GFIT_RUN + step - 45;
        gfit_cloud clouds[2];
        assert_ok(gfit_cloud_on_gl2(&clouds[0], samples.values, count, &error));
        assert_ok(gfit_cloud_euclidean(&clouds[1], samples.values, count, 4, map, 3, &error));
        for (size_t k = 0; k < 2; k++) {
            expect_twins(doubles, &clouds[k], 1e-8);
            expect_twins(singles, &clouds[k], 2e-4);
            gfit_cloud_free(&clouds[k]);
        }
    }
}
