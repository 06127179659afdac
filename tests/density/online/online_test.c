#include "density/online/cluster.h"
#include "density/online/sample_model.h"
#include "tests/support/densities.h"
#include "tests/support/outcomes.h"

#include <math.h>

static const gfit_density_options on_vectors = {.space = GFIT_SPACE_VECTOR,
                                                .kernel = GFIT_KERNEL_ONLINE};

Test(online, fits_a_spiral_with_few_components) {
    double loss = 0;
    for (uint64_t seed = 0; seed < 5; seed++) {
        gfit_density *density = fit_density(spiral_samples(seed, 1000), on_vectors);
        loss -= mean_score(density, spiral_samples(10 + seed, 5000)) / 5;
        cr_expect_leq(gfit_density_components(density), 40);
        gfit_density_free(density);
    }
    cr_expect(loss <= 5.42, "%g", loss);
}

Test(online, fits_a_normal) {
    gfit_density *density = fit_density(normal_samples(1, 1000, 4), on_vectors);
    cr_expect(-mean_score(density, normal_samples(2, 5000, 4)) <= 5.85);
    gfit_density_free(density);
}

/* With too narrow a bandwidth nothing merges, and choosing the next takes the square of that. */
Test(online, compresses_in_six_dimensions) {
    gfit_density *density = fit_density(normal_samples(1, 3000, 6), on_vectors);
    cr_expect_leq(gfit_density_components(density), 300);
    cr_expect(-mean_score(density, normal_samples(2, 2000, 6)) <= 3 * log(2 * M_PI * M_E) + 0.2);
    gfit_density_free(density);
}

Test(online, stops_growing) {
    const sample_set samples = spiral_samples(1, 20000);
    gfit_density *density = fit_density(slice_of(samples, 0, 4000), on_vectors);
    const size_t before = gfit_density_components(density);
    assert_ok(
        gfit_density_update(density, slice_of(samples, 4000, 16000).values, 16000, NULL, &error));
    cr_expect_leq(gfit_density_components(density), before + before / 3);
    gfit_density_free(density);
}

/* After n samples at a new place, the old place keeps f^n of the weight. */
Test(online, forgets_at_the_stated_rate) {
    const sample_set samples = new_samples(2030, 1), places = {(double[]){0, 100}, 2, 1};
    for (size_t i = 2000; i < 2030; i++) samples.values[i] = 100;
    gfit_density_options options = on_vectors;
    options.bandwidth = 1;
    options.forget = 0.95;
    gfit_density *density = fit_density(samples, options);
    const double *scores = scores_of(density, places, GFIT_MEASURE_LEBESGUE), old = pow(0.95, 30);
    cr_expect(fabs(scores[0] - scores[1] - log(old / (1 - old))) <= 1e-9);
    gfit_density_free(density);

    options.forget = 1e-200; /* so that weights underflow */
    density = fit_density(samples, options);
    cr_expect_eq(gfit_density_components(density), 1);
    gfit_density_free(density);
}

Test(online, has_no_density_half_a_turn_away) {
    const sample_set turned = {(double[]){-2, 0, 0, -0.5}, 1, 4};
    gfit_density *density = fit_density(matrix_samples(1, 30, 2, 0.05),
                                        (gfit_density_options){.kernel = GFIT_KERNEL_ONLINE});
    cr_expect_eq(*scores_of(density, turned, GFIT_MEASURE_HAAR), -INFINITY);
    expect_failure(gfit_density_update(density, turned.values, 1, NULL, &error), GFIT_BAD_INPUT,
                   "no real logarithm");
    gfit_density_free(density);
}

Test(sample_model, compression_keeps_the_weight_mean_and_covariance) {
    const sample_set samples = spiral_samples(1, 300);
    gfit_mixture parts = {.dimension = 2};
    double wanted[7] = {0}, got[7] = {0}; /* the sums of 1, x and x x' */
    for (size_t i = 0; i < samples.count; i++) {
        const double *x = samples.values + 2 * i;
        const double terms[] = {1, x[0], x[1], x[0] * x[0], x[0] * x[1], x[1] * x[0], x[1] * x[1]};
        for (size_t k = 0; k < 7; k++) wanted[k] += terms[k];
        assert_ok(gfit_sample_model_add(&parts, x, 1, 1, &error));
        const double h = 100 / (double)(i + 1); /* shrinking, so that components are revitalised */
        if (i % 30 == 29)
            assert_ok(gfit_sample_model_compress(&parts, (double[]){h, 0, 0, h}, &error));
    }
    for (size_t i = 0; i < parts.count; i++) {
        const gfit_mixture_component part = gfit_mixture_at(&parts, i);
        got[0] += *part.weight;
        for (size_t k = 0; k < 2; k++) got[1 + k] += *part.weight * part.mean[k];
        for (size_t k = 0; k < 4; k++)
            got[3 + k] += *part.weight * (part.covariance[k] + part.mean[k / 2] * part.mean[k % 2]);
    }
    cr_expect_lt(parts.count / 2, 100);
    cr_expect(largest_gap(got, wanted, 7) <= 1e-8);
    gfit_mixture_free(&parts);
}

Test(sample_model, a_merged_component_comes_apart_when_the_bandwidth_shrinks) {
    gfit_mixture parts = {.dimension = 1};
    for (int i = 0; i < 20; i++)
        assert_ok(gfit_sample_model_add(&parts, (double[]){i % 2}, 1, 1, &error));
    assert_ok(gfit_sample_model_compress(&parts, (double[]){100}, &error));
    cr_assert_eq(parts.count, 2);
    assert_ok(gfit_sample_model_compress(&parts, (double[]){0.001}, &error));
    cr_assert_eq(parts.count, 4);
    cr_expect_eq(fabs(*gfit_mixture_at(&parts, 0).mean - *gfit_mixture_at(&parts, 2).mean), 1);
    gfit_mixture_free(&parts);
}

static double normal(double x, double mean, double variance) {
    return exp(-(x - mean) * (x - mean) / (2 * variance)) / sqrt(2 * M_PI * variance);
}

Test(cluster, hellinger_distance_is_near_its_quadrature) {
    double records[] = {3, -1.5, 0.5, 3, 1.5, 0.5}, affinity = 0;
    const gfit_mixture pair = {.dimension = 1, .count = 2, .records = records};
    for (int i = -1500; i <= 1500; i++) {
        const double x = i / 100.0, mixed = (normal(x, -1.5, 1) + normal(x, 1.5, 1)) / 2;
        affinity += sqrt(mixed * normal(x, 0, 3.25)) / 100;
    }
    gfit_cluster_workspace work;
    const double bandwidth = 0.5;
    assert_ok(gfit_cluster_workspace_init(&work, 1, &bandwidth, 2, &error));
    const double distance2 =
        gfit_cluster_hellinger2((gfit_component_set){&pair, (size_t[]){0, 1}, 2}, &work, 1);
    cr_expect(fabs(log(distance2 / (1 - affinity))) <= log(2), "%g for %g", distance2,
              1 - affinity);
    gfit_cluster_workspace_free(&work);
}
