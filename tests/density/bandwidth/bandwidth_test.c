#include "density/bandwidth/bandwidth.h"
#include "density/bandwidth/plugin.h"
#include "density/online/online_bandwidth.h"
#include "tests/support/densities.h"
#include "tests/support/outcomes.h"

#include <math.h>

static double chosen(sample_set samples, gfit_density_options options) {
    gfit_density *density = fit_density(samples, options);
    const double h = gfit_density_bandwidth(density);
    gfit_density_free(density);
    return h;
}

/* Takes each sample's own kernel out of its score. */
static double left_out_likelihood(sample_set samples, gfit_density_options options) {
    gfit_density *all = fit_density(samples, options);
    gfit_density *one = fit_density(slice_of(samples, 0, 1), options);
    const gfit_measure measure =
        options.kernel == GFIT_KERNEL_GAUSSIAN ? GFIT_MEASURE_LEBESGUE : GFIT_MEASURE_HAAR;
    const double *scores = scores_of(all, samples, measure);
    const double peak = exp(*scores_of(one, slice_of(samples, 0, 1), measure));
    double sum = 0;
    for (size_t i = 0; i < samples.count; i++)
        sum += log((double)samples.count * exp(scores[i]) - peak);
    gfit_density_free(all);
    gfit_density_free(one);
    return sum;
}

Test(cv, maximises_the_left_out_likelihood) {
    const struct {
        gfit_kernel kernel;
        size_t order, count;
        double spread;
    } cases[] = {{GFIT_KERNEL_INVARIANT, 2, 200, 0.2},
                 {GFIT_KERNEL_INVARIANT, 2, 20, 0.9},
                 {GFIT_KERNEL_GAUSSIAN, 2, 200, 0.1},
                 {GFIT_KERNEL_INVARIANT, 3, 30, 0.2},
                 {GFIT_KERNEL_INVARIANT, 1, 100, 2}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        const sample_set samples =
            matrix_samples(c, cases[c].count, cases[c].order, cases[c].spread);
        gfit_density_options options = {.kernel = cases[c].kernel};
        const double h = chosen(samples, options), factors[] = {1, 0.95, 1.05};
        double likelihood[3];
        for (size_t k = 0; k < 3; k++) {
            options.bandwidth = factors[k] * h;
            likelihood[k] = left_out_likelihood(samples, options);
        }
        cr_expect(likelihood[0] > likelihood[1] && likelihood[0] > likelihood[2], "case %zu", c);
    }
}

Test(cv, leaves_twins_out_together) {
    for (size_t order = 1; order <= 3; order++) {
        const sample_set once = matrix_samples(1, 20, order, 0.2),
                         thrice = new_samples(60, once.width);
        for (size_t k = 0; k < 60 * once.width; k++)
            thrice.values[k] = once.values[k % (20 * once.width)];
        const gfit_density_options options = {0};
        cr_expect(fabs(chosen(thrice, options) / chosen(once, options) - 1) <= 0.01);
    }
}

/* For standard normal data in the plane the best h is N^(-1/3). */
Test(bandwidth, both_rules_approach_their_theory_on_large_normal_samples) {
    const double best = pow(6000, -1.0 / 3);
    gfit_density_options options = {.space = GFIT_SPACE_VECTOR};
    for (uint64_t seed = 0; seed < 8; seed++) {
        const double h = chosen(normal_samples(seed, 6000, 2), options);
        cr_expect(fabs(log(h / best)) <= log(2.5), "chose %g", h);
    }
    options.rule = GFIT_BANDWIDTH_PLUGIN;
    const double h = chosen(normal_samples(0, 6000, 2), options);
    cr_expect(fabs(h / best - 1) <= 0.15, "chose %g", h);
}

Test(bandwidth, has_a_default_a_floor_and_a_ceiling) {
    const gfit_density_options options = {0};
    cr_expect_eq(chosen(matrix_samples(1, 1, 2, 0.2), options), GFIT_DEFAULT_BANDWIDTH);
    cr_expect_eq(chosen(matrix_samples(1, 9, 2, 0), options), GFIT_DEFAULT_BANDWIDTH);
    cr_expect_eq(chosen(matrix_samples(1, 9, 2, 1e-7), options), GFIT_BANDWIDTH_FLOOR);
    cr_expect_eq(chosen((sample_set){(double[]){1, 0, 0, 1, 1e30, 0, 0, 1e30}, 2, 4}, options), 10);
}

/* Weight, mean and covariance, in two dimensions. */
static double records[][7] = {
    {0.5, 0, 0, 0.6, 0.2, 0.2, 0.3},
    {0.3, 1, 0.5, 0.4, -0.1, -0.1, 0.5},
    {0.2, -0.7, 0.8, 0.25, 0, 0, 0.7},
};
static const gfit_mixture three = {.dimension = 2, .count = 3, .records = (double *)records};

static gfit_mixture smoothed(double g) {
    gfit_mixture factored = {.dimension = 2};
    assert_ok(gfit_mixture_copy(&three, &factored, &error));
    for (size_t i = 0; i < three.count; i++) {
        const gfit_mixture_component at = gfit_mixture_at(&factored, i);
        cr_assert(gfit_component_factor(at, 2, (double[]){g, 0, 0, g}, *at.weight, at));
    }
    return factored;
}

static double laplacian(const gfit_mixture *factored, double x, double y) {
    const double step = 1e-3;
    const double points[][2] = {{x, y}, {x + step, y}, {x - step, y}, {x, y + step}, {x, y - step}};
    double sum = 0;
    for (size_t k = 0; k < 5; k++)
        sum += (k == 0 ? -4 : 1) * exp(gfit_factored_log_density(factored, points[k]));
    return sum / (step * step);
}

Test(plugin, equation_19_matches_quadrature_of_equation_9) {
    const double g = 0.3, step = 0.1;
    gfit_mixture bare = smoothed(0), pilot = smoothed(g);
    double integral = 0, scratch[8];
    for (int i = -60; i <= 60; i++)
        for (int j = -60; j <= 60; j++)
            integral += step * step * laplacian(&bare, i * step, j * step) *
                        laplacian(&pilot, i * step, j * step);
    cr_expect(fabs(gfit_plugin_roughness(&three, g, scratch) / integral - 1) <= 1e-5);
    gfit_mixture_free(&bare);
    gfit_mixture_free(&pilot);
}

Test(plugin, one_pair_has_the_known_term) {
    double pair[][7] = {{1, 0, 0, 0.6, 0, 0, 0.6}, {1, 1, 0.5, 0.4, 0, 0, 0.4}}, scratch[8];
    const gfit_mixture both = {2, 2, 0, (double *)pair};
    const gfit_mixture first = {2, 1, 0, pair[0]}, second = {2, 1, 0, pair[1]};
    const double cross = gfit_plugin_roughness(&both, 0, scratch) -
                         gfit_plugin_roughness(&first, 0, scratch) -
                         gfit_plugin_roughness(&second, 0, scratch);
    cr_expect(fabs(cross / 2 + 0.0372704072) <= 1e-10);
}

Test(plugin, bare_samples_give_what_their_mixture_gives) {
    const sample_set samples = spiral_samples(3, 150);
    gfit_mixture points = {.dimension = 2};
    assert_ok(gfit_mixture_reserve(&points, samples.count, &error));
    for (size_t i = 0; i < samples.count; i++) {
        const gfit_mixture_component point = gfit_mixture_push(&points);
        *point.weight = 1;
        memcpy(point.mean, samples.values + 2 * i, 2 * sizeof(double));
    }
    double matrix[4];
    size_t rank;
    assert_ok(gfit_mixture_bandwidth(&points, 150, NULL, false, matrix, &rank, &error));
    const gfit_density_options options = {.space = GFIT_SPACE_VECTOR,
                                          .rule = GFIT_BANDWIDTH_PLUGIN};
    const double h = sqrt(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
    cr_expect(fabs(chosen(samples, options) / h - 1) <= 1e-4);
    gfit_mixture_free(&points);
}

/* So near I, log T and T - I are the same coordinates. */
Test(plugin, the_group_agrees_with_the_entries_near_the_identity) {
    const sample_set samples = matrix_samples(4, 100, 2, 1e-3);
    gfit_density_options options = {.rule = GFIT_BANDWIDTH_PLUGIN};
    const double on_group = chosen(samples, options);
    options.kernel = GFIT_KERNEL_GAUSSIAN;
    cr_expect(fabs(on_group / chosen(samples, options) - 1) <= 1e-2);
}
