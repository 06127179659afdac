/* Degenerate samples give finite densities, and invalid ones are refused. */
#include "tests/support/densities.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>

/* Also through a file, at the samples, away from them, and at the density's own draws. */
static void expect_finite(sample_set samples, gfit_density_options options, bool floored) {
    const char *notes;
    gfit_density *density = fit_noting(samples, NULL, options, &notes);
    cr_expect(!floored || strstr(notes, "floor"), "kernel %d, %zu samples", options.kernel,
              samples.count);
    assert_ok(gfit_density_save(density, temp_path("density.npz"), &error));
    gfit_density_free(density);
    assert_ok(gfit_density_load(temp_path("density.npz"), &density, &error));

    const bool vectors = options.space == GFIT_SPACE_VECTOR;
    const sample_set queries[] = {
        samples, vectors ? normal_samples(9, 5, samples.width) : matrix_samples(9, 5, 2, 0.3),
        vectors ? draws_of(density, 5) : samples};
    for (size_t q = 0; q < 3; q++) {
        const double *scores = scores_of(density, queries[q], GFIT_MEASURE_LEBESGUE);
        for (size_t i = 0; i < queries[q].count; i++) cr_assert(isfinite(scores[i]));
    }
    gfit_density_free(density);
}

static void expect_finite_on_vectors(sample_set samples, bool floored) {
    gfit_density_options options = {.space = GFIT_SPACE_VECTOR};
    expect_finite(samples, options, floored);
    options.rule = GFIT_BANDWIDTH_PLUGIN;
    expect_finite(samples, options, floored);
    options.kernel = GFIT_KERNEL_ONLINE;
    expect_finite(samples, options, floored);
    options.bandwidth = 0.1;
    expect_finite(samples, options, false);
}

Test(degenerate, vectors) {
    expect_finite_on_vectors(normal_samples(1, 1, 3), true);
    expect_finite_on_vectors(normal_samples(1, 3, 8), true);
    expect_finite_on_vectors(normal_samples(1, 20, 64), true);
    const sample_set samples = new_samples(100, 3);
    const double *z = normal_samples(1, 100, 3).values;
    for (size_t k = 0; k < 300; k++) samples.values[k] = 0.1 * z[k % 3]; /* duplicates */
    expect_finite_on_vectors(samples, true);
    samples.values[299] = 5; /* and one other */
    expect_finite_on_vectors(samples, true);
    for (size_t k = 0; k < 300; k++) samples.values[k] = 1e9 * z[k / 3] * z[k % 3]; /* collinear */
    expect_finite_on_vectors(samples, true);
    for (size_t k = 0; k < 300; k++) samples.values[k] = k % 3 ? z[k] : 1e12; /* a constant */
    expect_finite_on_vectors(samples, true);
    for (size_t k = 0; k < 300; k++) samples.values[k] = z[k] * pow(1e9, (double)(k % 3) - 1);
    expect_finite_on_vectors(samples, false);
    for (size_t k = 0; k < 300; k++) samples.values[k] = 1e98 * z[k];
    expect_finite_on_vectors(samples, false);
}

Test(degenerate, matrices) {
    const sample_set scalings = matrix_samples(1, 50, 2, 0);
    for (size_t k = 0; k < 200; k++) scalings.values[k] *= 1 + 0.01 * floor((double)k / 4);
    for (gfit_kernel kernel = GFIT_KERNEL_INVARIANT; kernel <= GFIT_KERNEL_ONLINE; kernel++) {
        const gfit_density_options options = {.kernel = kernel};
        expect_finite(matrix_samples(1, 1, 2, 0.2), options, true);
        expect_finite(matrix_samples(1, 2, 2, 0.2), options, false);
        expect_finite(matrix_samples(1, 50, 2, 0), options, true);
        expect_finite(scalings, options, kernel == GFIT_KERNEL_ONLINE);
    }
}

Test(vectors, work_in_many_dimensions) {
    gfit_density *density =
        fit_density(normal_samples(1, 500, 64), (gfit_density_options){.space = GFIT_SPACE_VECTOR});
    const double *scores = scores_of(density, normal_samples(2, 100, 64), GFIT_MEASURE_LEBESGUE);
    double loss = 0;
    for (size_t i = 0; i < 100; i++) loss -= scores[i] / 100;
    const double entropy = 32 * log(2 * M_PI * M_E);
    cr_expect(loss > entropy && loss < 1.2 * entropy, "%g for %g", loss, entropy);
    gfit_density_free(density);
}

Test(refusals, name_their_cause) {
    const struct {
        double sample[9];
        size_t width;
        gfit_density_options options;
        gfit_status status;
        const char *words;
    } cases[] = {
        {{1, 0, 0, NAN}, 4, {0}, GFIT_BAD_INPUT, "not a finite number"},
        {{1, 0, 0, -1}, 4, {0}, GFIT_BAD_INPUT, "determinant is not positive"},
        {{0}, 4, {.kernel = GFIT_KERNEL_GAUSSIAN}, GFIT_BAD_INPUT, "determinant is not positive"},
        {{1, 0, 0, 1e-70}, 4, {0}, GFIT_BAD_INPUT, "too near zero"},
        {{1e-101}, 1, {0}, GFIT_BAD_INPUT, "1e-100"},
        {{1e101}, 1, {.space = GFIT_SPACE_VECTOR}, GFIT_BAD_INPUT, "1e100"},
        {{0}, 3, {0}, GFIT_BAD_INPUT, "no square matrix"},
        {{0}, 49, {0}, GFIT_BAD_INPUT, "no square matrix"},
        {{0}, 257, {.space = GFIT_SPACE_VECTOR}, GFIT_BAD_INPUT, "1 to 256"},
        {{1, 0, 0, 1.01}, 4, {.group = GFIT_GROUP_ROTATION}, GFIT_BAD_INPUT, "off the group"},
        {{1, 0, 0, -1}, 4, {.group = GFIT_GROUP_ROTATION}, GFIT_BAD_INPUT, "`reflections`"},
        {{2, 0, 5, 0, 3, 5}, 6, {.group = GFIT_GROUP_SIMILARITY}, GFIT_BAD_INPUT, "off the group"},
        {{1, 0, 0, 0, 1, 0, 5, 5, 1}, 9, {.group = GFIT_GROUP_RIGID}, GFIT_BAD_INPUT, "last row"},
        {{1, 0, 0, 1}, 4, {.group = GFIT_GROUP_AFFINE}, GFIT_BAD_INPUT, "2x3 or 3x3"},
        {{0}, 6, {0}, GFIT_BAD_INPUT, "`group` affine"},
        {{0}, 4, {.length = 2}, GFIT_BAD_ARGUMENT, "with a shift"},
        {{0},
         4,
         {.group = GFIT_GROUP_ROTATION, .kernel = GFIT_KERNEL_GAUSSIAN},
         GFIT_BAD_ARGUMENT,
         "would leave"},
        {{0},
         4,
         {.space = GFIT_SPACE_VECTOR, .reflections = true},
         GFIT_BAD_ARGUMENT,
         "not vectors"},
        {{0}, 4, {.bandwidth = 11}, GFIT_BAD_INPUT, "1e-200 to 10"},
        {{0}, 9, {.bandwidth = 1.1}, GFIT_BAD_INPUT, "1e-200 to 1"},
        {{0}, 4, {.bandwidth = NAN}, GFIT_BAD_INPUT, "outside the range"},
        {{0}, 4, {.forget = 0.5}, GFIT_BAD_ARGUMENT, "only the online"},
        {{0}, 4, {.kernel = GFIT_KERNEL_ONLINE, .forget = 2}, GFIT_BAD_ARGUMENT, "at most 1"},
        {{0},
         4,
         {.kernel = GFIT_KERNEL_ONLINE, .rule = GFIT_BANDWIDTH_CV},
         GFIT_BAD_ARGUMENT,
         "leave out"},
        {{0},
         4,
         {.space = GFIT_SPACE_VECTOR, .kernel = GFIT_KERNEL_INVARIANT},
         GFIT_BAD_ARGUMENT,
         "for matrices"},
    };
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        gfit_density_options options = cases[c].options;
        options.size = sizeof options;
        gfit_density *density;
        expect_failure(
            gfit_density_fit(cases[c].sample, 1, cases[c].width, &options, NULL, &density, &error),
            cases[c].status, cases[c].words);
        cr_expect_null(density);
    }
}
