/* Laws that every estimator obeys. */
#include "density/transform_density.h"
#include "tests/support/densities.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>

#define EACH_KERNEL(kernel, first)                                                                 \
    for (gfit_kernel kernel = (first); (kernel) <= GFIT_KERNEL_ONLINE; (kernel)++)

typedef struct {
    sample_set points;
    double *volumes;
} quadrature;

static double node(size_t *index, size_t steps, double reach) {
    const double position = (double)(*index % steps) + 0.5;
    *index /= steps;
    return reach * (2 * position / (double)steps - 1);
}

/* T = rotation(angle) [a b; 0 c], where dT = a^2 c d(angle) d(ln a) db d(ln c). */
static quadrature gl2_grid(void) {
    enum { STEPS = 22, POINTS = STEPS * STEPS * STEPS * STEPS };
    const double reach = 1.1, cell = 1.5 * pow(2 * reach / STEPS, 4);
    const quadrature grid = {new_samples(POINTS, 4), new_samples(POINTS, 1).values};
    for (size_t i = 0; i < POINTS; i++) {
        size_t index = i;
        const double angle = node(&index, STEPS, reach), a = exp(node(&index, STEPS, reach));
        const double b = node(&index, STEPS, 1.5 * reach), c = exp(node(&index, STEPS, reach));
        const double t[] = {a * cos(angle), b * cos(angle) - c * sin(angle), a * sin(angle),
                            b * sin(angle) + c * cos(angle)};
        memcpy(grid.points.values + 4 * i, t, sizeof t);
        grid.volumes[i] = cell * a * a * c;
    }
    return grid;
}

static quadrature plane_grid(void) {
    enum { STEPS = 160, POINTS = STEPS * STEPS };
    const double reach = 24;
    const quadrature grid = {new_samples(POINTS, 2), new_samples(POINTS, 1).values};
    for (size_t i = 0; i < POINTS; i++) {
        size_t index = i;
        for (size_t k = 0; k < 2; k++) grid.points.values[2 * i + k] = node(&index, STEPS, reach);
        grid.volumes[i] = pow(2 * reach / STEPS, 2);
    }
    return grid;
}

/* Statistic 0 is the log density, and the others are the entries and their products. */
static double statistic(size_t which, const double *x, size_t width, double log_density) {
    if (which == 0) return log_density;
    return which <= width ? x[which - 1] : x[(which - 1) % width] * x[(which - 1) / width - 1];
}

/* The mass is one, and the draws' means are within five standard errors of the density's. */
static void expect_a_distribution(gfit_density *density, quadrature grid) {
    enum { DRAWS = 40000 };
    const size_t width = grid.points.width;
    const double *scores = scores_of(density, grid.points, GFIT_MEASURE_LEBESGUE);
    double *masses = new_samples(grid.points.count, 1).values, mass = 0;
    for (size_t i = 0; i < grid.points.count; i++)
        mass += masses[i] = grid.volumes[i] * exp(scores[i]);
    cr_expect(fabs(mass - 1) <= 1e-3, "mass %.6f", mass);

    const sample_set draws = draws_of(density, DRAWS);
    const double *draw_scores = scores_of(density, draws, GFIT_MEASURE_LEBESGUE);
    for (size_t which = 0; which <= width + width * width; which++) {
        double wanted = 0, mean = 0, squares = 0;
        for (size_t i = 0; i < grid.points.count; i++)
            if (masses[i] > 0)
                wanted +=
                    masses[i] * statistic(which, grid.points.values + i * width, width, scores[i]);
        for (size_t i = 0; i < DRAWS; i++) {
            const double value = statistic(which, draws.values + i * width, width, draw_scores[i]);
            mean += value / DRAWS;
            squares += value * value / DRAWS;
        }
        cr_expect(fabs(mean - wanted) <= 5 * sqrt((squares - mean * mean) / DRAWS),
                  "statistic %zu: %g for %g", which, mean, wanted);
    }
    gfit_density_free(density);
}

Test(estimators, are_distributions_on_gl2) {
    const quadrature grid = gl2_grid();
    EACH_KERNEL(kernel, GFIT_KERNEL_INVARIANT) {
        const double h = kernel == GFIT_KERNEL_GAUSSIAN ? 0.012 : 0.025;
        const gfit_density_options options = {.kernel = kernel, .bandwidth = h};
        expect_a_distribution(fit_density(matrix_samples(1, 24, 2, 0.1), options), grid);
    }
}

Test(estimators, are_distributions_on_vectors) {
    EACH_KERNEL(kernel, GFIT_KERNEL_GAUSSIAN) {
        const gfit_density_options options = {.space = GFIT_SPACE_VECTOR, .kernel = kernel};
        expect_a_distribution(fit_density(spiral_samples(1, 200), options), plane_grid());
    }
}

Test(estimators, give_the_log_normal_on_gl1) {
    const double h = 0.3, centre = 2, x = 5;
    gfit_density *density =
        fit_density((sample_set){(double[]){centre}, 1, 1}, (gfit_density_options){.bandwidth = h});
    const double wanted = -pow(log(x / centre), 2) / (2 * h) - log(x * sqrt(2 * M_PI * h));
    const double *got =
        scores_of(density, (sample_set){(double[]){x}, 1, 1}, GFIT_MEASURE_LEBESGUE);
    cr_expect(fabs(*got - wanted) <= 1e-12);
    gfit_density_free(density);
}

Test(estimators, give_the_gaussian_on_both_measures) {
    const double h = 0.2, lebesgue = -1.25 / (2 * h) - 2 * log(2 * M_PI * h);
    const gfit_density_options options = {.kernel = GFIT_KERNEL_GAUSSIAN, .bandwidth = h};
    gfit_density *density = fit_density(matrix_samples(0, 1, 2, 0), options);
    const sample_set query = {(double[]){2, 0.5, 0, 1}, 1, 4};
    cr_expect(fabs(*scores_of(density, query, GFIT_MEASURE_LEBESGUE) - lebesgue) <= 1e-12);
    cr_expect(fabs(*scores_of(density, query, GFIT_MEASURE_HAAR) - lebesgue - log(4)) <= 1e-12);
    gfit_density_free(density);
}

static void expect_invariance(gfit_kernel kernel, size_t order, size_t count,
                              const double *factor) {
    const sample_set samples = matrix_samples(1, count, order, 0.2);
    const sample_set queries = matrix_samples(2, 20, order, 0.25);
    const gfit_density_options options = {.kernel = kernel};
    gfit_density *plain = fit_density(samples, options);
    gfit_density *moved = fit_density(left_multiplied(factor, samples), options);
    const double gap =
        largest_gap(scores_of(plain, queries, GFIT_MEASURE_HAAR),
                    scores_of(moved, left_multiplied(factor, queries), GFIT_MEASURE_HAAR), 20);
    cr_expect(gap <= 1e-6, "kernel %d, order %zu, %zu samples: %g", kernel, order, count, gap);
    gfit_density_free(plain);
    gfit_density_free(moved);
}

Test(estimators, on_a_group_are_invariant_under_left_multiplication) {
    const double factors[][4] = {{-3, 1, -2, -0.5}, {1e9, 2e9, -1, 1}};
    const size_t counts[] = {1, 2, 3, 5, 16, 17, 400};
    for (size_t f = 0; f < 2; f++)
        for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
            expect_invariance(GFIT_KERNEL_INVARIANT, 2, counts[c], factors[f]);
            expect_invariance(GFIT_KERNEL_ONLINE, 2, counts[c], factors[f]);
        }
    expect_invariance(GFIT_KERNEL_INVARIANT, 1, 20, (double[]){7});
    expect_invariance(GFIT_KERNEL_INVARIANT, 3, 20, matrix_samples(3, 1, 3, 1).values);
    expect_invariance(GFIT_KERNEL_INVARIANT, 6, 6, matrix_samples(3, 1, 6, 0.7).values);
}

Test(estimators, on_vectors_do_not_depend_on_the_columns_units) {
    const sample_set plain = spiral_samples(1, 320), scaled = spiral_samples(1, 320);
    for (size_t i = 0; i < scaled.count; i++)
        scaled.values[2 * i] = 1e9 * (scaled.values[2 * i] + 50);
    EACH_KERNEL(kernel, GFIT_KERNEL_GAUSSIAN) {
        const gfit_density_options options = {.space = GFIT_SPACE_VECTOR, .kernel = kernel};
        gfit_density *a = fit_density(slice_of(plain, 20, 300), options);
        gfit_density *b = fit_density(slice_of(scaled, 20, 300), options);
        double *scores = scores_of(b, slice_of(scaled, 0, 20), GFIT_MEASURE_LEBESGUE);
        for (size_t i = 0; i < 20; i++) scores[i] += log(1e9);
        cr_expect(largest_gap(scores, scores_of(a, slice_of(plain, 0, 20), GFIT_MEASURE_LEBESGUE),
                              20) <= 1e-6);
        gfit_density_free(a);
        gfit_density_free(b);
    }
}

Test(estimators, quick_scores_follow_the_exact_ones_in_a_copy) {
    const sample_set queries = matrix_samples(2, 100, 2, 0.5);
    EACH_KERNEL(kernel, GFIT_KERNEL_INVARIANT) {
        gfit_density *density =
            fit_density(matrix_samples(1, 700, 2, 0.2), (gfit_density_options){.kernel = kernel});
        const double *exact =
            scores_of(density, queries,
                      kernel == GFIT_KERNEL_GAUSSIAN ? GFIT_MEASURE_LEBESGUE : GFIT_MEASURE_HAAR);

        for (size_t i = 0; i < queries.count; i++) {
            const double *t = queries.values + 4 * i, matrix[2][2] = {{t[0], t[1]}, {t[2], t[3]}};
            cr_assert(fabs(gfit_density_quick_score(density, matrix) - exact[i]) <=
                      2e-4 * (1 + fabs(exact[i])));
        }
        gfit_density_free(density);
    }
}

/* Saves a density and frees it. */
static const char *saved(gfit_density *density, const char *name) {
    const char *path = temp_path(name);
    assert_ok(gfit_density_save(density, path, &error));
    gfit_density_free(density);
    return path;
}

static void expect_updates_to_match_one_fit(sample_set samples, const double *weights,
                                            gfit_density_options options) {
    const size_t ends[] = {1, 2, 9, 16, 17, 90, samples.count};
    const char *path =
        saved(fit_noting(slice_of(samples, 0, 1), weights, options, NULL), "steps.npz");
    for (size_t step = 1; step < sizeof ends / sizeof *ends; step++) {
        const sample_set more = slice_of(samples, ends[step - 1], ends[step] - ends[step - 1]);
        const gfit_context context = {.size = sizeof context, .threads = (int)step, .seed = step};
        gfit_density *density;
        assert_ok(gfit_density_load(path, &density, &error));
        assert_ok(gfit_density_update_weighted(density, more.values,
                                               weights ? weights + ends[step - 1] : NULL,
                                               more.count, &context, &error));
        saved(density, "steps.npz");
        cr_assert(same_contents(
            path, saved(fit_noting(slice_of(samples, 0, ends[step]), weights, options, NULL),
                        "once.npz")));
    }
}

Test(estimators, updates_give_the_bytes_of_one_fit_at_any_thread_count) {
    const sample_set samples = matrix_samples(1, 200, 2, 0.2);
    EACH_KERNEL(kernel, GFIT_KERNEL_INVARIANT) {
        gfit_density_options options = {.kernel = kernel};
        expect_updates_to_match_one_fit(samples, NULL, options);
        options.rule = GFIT_BANDWIDTH_PLUGIN;
        if (kernel != GFIT_KERNEL_INVARIANT) options.space = GFIT_SPACE_VECTOR;
        if (kernel == GFIT_KERNEL_ONLINE) options.forget = 0.97;
        expect_updates_to_match_one_fit(samples, NULL, options);
        options.bandwidth = 0.01;
        expect_updates_to_match_one_fit(samples, NULL, options);
    }
}

Test(estimators, so_do_updates_with_weights_shifts_and_reflections) {
    const gfit_lie_group *group = gfit_group_find(GFIT_GROUP_RIGID, 16);
    const sample_set samples = group_samples(group, 1, 100, 0.3);
    for (size_t i = 5; i < samples.count; i += 4) gfit_group_mirror(group, samples.values + 16 * i);
    const double *weights = matrix_samples(2, 100, 1, 1).values;
    gfit_density_options options = {.group = GFIT_GROUP_RIGID, .reflections = true};
    expect_updates_to_match_one_fit(samples, weights, options);
    options.kernel = GFIT_KERNEL_ONLINE;
    expect_updates_to_match_one_fit(samples, weights, options);
}

static bool stop(void *user, const char *stage, size_t done, size_t total) {
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

Test(estimators, a_failed_update_changes_nothing) {
    const sample_set samples = matrix_samples(1, 40, 2, 0.2);
    const gfit_context cancelling = {.size = sizeof cancelling, .progress = stop};
    EACH_KERNEL(kernel, GFIT_KERNEL_INVARIANT) {
        const gfit_density_options options = {.kernel = kernel};
        gfit_density *density = fit_density(samples, options);
        expect_failure(
            gfit_density_update(density, (double[]){1, 0, 0, 1, 0, 1, 1, 0}, 2, NULL, &error),
            GFIT_BAD_INPUT, "sample 2: the determinant is not positive");
        expect_failure(gfit_density_update(density, samples.values, 40, &cancelling, &error),
                       GFIT_CANCELLED, "cancelled");
        cr_expect(same_contents(saved(density, "after.npz"),
                                saved(fit_density(samples, options), "before.npz")));
    }
}
