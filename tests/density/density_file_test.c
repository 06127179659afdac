#include "base/random.h"
#include "density/density_file.h"
#include "density/estimator/estimator.h"
#include "density/group/gl2.h"
#include "density/transform_density.h"
#include "tests/support/densities.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>

static gfit_density *fitted(gfit_kernel kernel) {
    return fit_density(matrix_samples(1, 40, 2, 0.2), (gfit_density_options){.kernel = kernel});
}

/* Saves and frees a density, with one field set to some JSON, or removed if that is null. */
static const char *save_changed(gfit_density *density, const char *field, const char *json) {
    const char *path = temp_path("changed.npz");
    gfit_archive_writer *writer;
    json_t *manifest;
    assert_ok(gfit_archive_writer_new(&writer, &error));
    assert_ok(gfit_density_store(density, "", writer, &manifest, &error));
    json_object_set_new(manifest, "format", json_string(GFIT_DENSITY_FORMAT));
    json_object_set_new(manifest, "format_version", json_integer(GFIT_DENSITY_VERSION));
    if (json)
        json_object_set_new(manifest, field, json_loads(json, JSON_DECODE_ANY, NULL));
    else
        json_object_del(manifest, field);
    remove(path);
    assert_ok(gfit_archive_write(writer, manifest, (gfit_archive_target){.path = path}, &error));
    json_decref(manifest);
    gfit_archive_writer_free(writer);
    gfit_density_free(density);
    return path;
}

static void expect_refused(const char *path, const char *words) {
    gfit_density *density;
    expect_failure(gfit_density_load(path, &density, &error), GFIT_BAD_INPUT, words);
    expect_failure(gfit_density_load(path, &density, &error), GFIT_BAD_INPUT, path);
    cr_expect_eq(gfit_density_load(path, &density, NULL), GFIT_BAD_INPUT);
    cr_expect_null(density);
}

Test(density_file, gives_back_the_same_scores_and_draws) {
    const sample_set queries = matrix_samples(2, 20, 2, 0.3);
    for (gfit_kernel kernel = GFIT_KERNEL_INVARIANT; kernel <= GFIT_KERNEL_ONLINE; kernel++) {
        gfit_density *density = fitted(kernel);
        const double *scores = scores_of(density, queries, GFIT_MEASURE_HAAR);
        const double *draws = draws_of(density, 5).values;
        assert_ok(gfit_density_load(save_changed(density, "a_later_field", "1"), &density, &error));
        cr_expect_eq(largest_gap(scores, scores_of(density, queries, GFIT_MEASURE_HAAR), 20), 0);
        cr_expect_eq(largest_gap(draws, draws_of(density, 5).values, 20), 0);
        gfit_density_free(density);
    }
}

Test(density_file, bytes_in_memory_are_those_of_the_file) {
    gfit_density *density = fitted(GFIT_KERNEL_ONLINE), *loaded;
    void *bytes;
    size_t size;
    assert_ok(gfit_density_save(density, temp_path("saved.npz"), &error));
    assert_ok(gfit_density_save_bytes(density, &bytes, &size, &error));
    cr_expect(same_contents(temp_file("bytes.npz", bytes, size), temp_path("saved.npz")));
    assert_ok(gfit_density_load_bytes(bytes, size, &loaded, &error));
    gfit_bytes_free(bytes);
    assert_ok(gfit_density_save(loaded, temp_path("again.npz"), &error));
    cr_expect(same_contents(temp_path("again.npz"), temp_path("saved.npz")));
    gfit_density_free(loaded);
    gfit_density_free(density);
}

Test(density_file, refuses_a_bad_value_in_any_field) {
    const char *const fields[] = {"space",          "kernel",    "width",  "samples",  "components",
                                  "bandwidth_rule", "bandwidth", "forget", "threshold"};
    const char *const values[] = {NULL, "0", "-1", "\"default\"", "[]", "1e300"};
    for (size_t f = 0; f < sizeof fields / sizeof *fields; f++)
        for (size_t v = 0; v < sizeof values / sizeof *values; v++)
            expect_refused(save_changed(fitted(GFIT_KERNEL_ONLINE), fields[f], values[v]),
                           fields[f]);
}

Test(density_file, refuses_fields_that_disagree) {
    const struct {
        gfit_kernel kernel;
        const char *field, *json, *words;
    } cases[] = {
        {GFIT_KERNEL_INVARIANT, "format_version", "3", "newer"},
        {GFIT_KERNEL_INVARIANT, "format", "\"glyphfit-model\"", "glyphfit-model"},
        {GFIT_KERNEL_INVARIANT, "log_normaliser", NULL, "log_normaliser"},
        {GFIT_KERNEL_INVARIANT, "bandwidth", "50", "outside the range"},
        {GFIT_KERNEL_INVARIANT, "space", "\"vector\"", "corrupt"},
        {GFIT_KERNEL_INVARIANT, "width", "9", "corrupt"},
        {GFIT_KERNEL_INVARIANT, "samples", "41", "corrupt"},
        {GFIT_KERNEL_INVARIANT, "kernel", "\"gaussian\"", "bandwidth.npy"},
        {GFIT_KERNEL_INVARIANT, "group", "\"rotation\"", "off the group"},
        {GFIT_KERNEL_INVARIANT, "group", "\"rigid\"", "length"},
        {GFIT_KERNEL_INVARIANT, "reflections", "true", "weight"},
        {GFIT_KERNEL_INVARIANT, "weighted", "true", "weights.npy"},
        {GFIT_KERNEL_ONLINE, "weight_squares", "-1", "weight_squares"},
        {GFIT_KERNEL_ONLINE, "bandwidth_rule", "\"cv\"", "corrupt"},
        {GFIT_KERNEL_ONLINE, "components", "1000000000000", "corrupt"},
        {GFIT_KERNEL_ONLINE, "samples", "20", "parts"},
        {GFIT_KERNEL_ONLINE, "threshold", "100000", "threshold"},
    };
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++)
        expect_refused(save_changed(fitted(cases[c].kernel), cases[c].field, cases[c].json),
                       cases[c].words);
}

#define expect_refused_after(kernel, change, words)                                                \
    do {                                                                                           \
        gfit_density *density = fitted(kernel);                                                    \
        (change);                                                                                  \
        expect_refused(save_changed(density, "", NULL), words);                                    \
    } while (0)

Test(density_file, refuses_arrays_that_make_no_density) {
    expect_refused_after(GFIT_KERNEL_INVARIANT, density->samples[0] = -9, "determinant");
    expect_refused_after(GFIT_KERNEL_GAUSSIAN, density->bandwidth_matrix[0] = 0, "definite");
    expect_refused_after(GFIT_KERNEL_GAUSSIAN, density->bandwidth_matrix[1] = 1, "bandwidth");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->centre[0] = -9, "centre");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->parts.count--, "parts");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->parts.records[0] = -1, "parts");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->parts.records[5] = -1, "parts");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->estimate.records[0] += 0.1, "mixture");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->estimate.records[1] = 1e200, "mixture");
    expect_refused_after(GFIT_KERNEL_ONLINE, density->estimate.records[5] = 0, "definite");
}

/* Changes one number, and its mirror image if it is in a covariance. */
static void disturb(gfit_density *density, gfit_rng *rng) {
    const double values[] = {0, -1, 1e-320, 1e-150, 1e-12, 0.5, 3, 1e12, -1e99, 1e120, 1e249};
    const double value = values[gfit_rng_below(rng, sizeof values / sizeof *values)];
    const size_t i = gfit_rng_below(rng, 4), j = gfit_rng_below(rng, 4),
                 kind = gfit_rng_below(rng, 4);
    double *matrix = density->bandwidth_matrix;
    if (density->options.kernel == GFIT_KERNEL_ONLINE) {
        const gfit_mixture *mixture = gfit_rng_below(rng, 2) ? &density->parts : &density->estimate;
        const gfit_mixture_component part =
            gfit_mixture_at(mixture, gfit_rng_below(rng, mixture->count));
        matrix = part.covariance;
        if (kind == 1) part.weight[i] = value; /* or the mean, which follows it */
    }
    if (kind == 0) density->samples[4 * i + j] = density->centre[i / 2 * 2 + j / 2] = value;
    if (kind >= 2 && matrix) matrix[4 * i + j] = matrix[4 * j + i] = value;
    if (kind >= 2 && !matrix) density->bandwidth = value;
}

Test(density_file, whatever_loads_can_be_used) {
    const sample_set more = matrix_samples(2, 20, 2, 0.3), draws = new_samples(2, 4);
    size_t loaded = 0;
    for (uint64_t trial = 0; trial < 300; trial++) {
        gfit_rng rng = gfit_rng_stream(0, trial);
        gfit_density *density = fitted((gfit_kernel)(GFIT_KERNEL_INVARIANT + trial % 3));
        disturb(density, &rng);
        if (gfit_density_load(save_changed(density, "", NULL), &density, NULL) != GFIT_OK) continue;
        loaded++;
        const double *scores = scores_of(density, more, GFIT_MEASURE_HAAR);
        for (size_t i = 0; i < more.count; i++) cr_assert(scores[i] < INFINITY);
        cr_assert(gfit_density_quick_score(density, gfit_mat2_identity().m) < INFINITY, "trial %d",
                  (int)trial);
        if (gfit_density_sample(density, 0, 2, NULL, draws.values, NULL) == GFIT_OK)
            cr_assert(isfinite(draws.values[0]));
        if (gfit_density_update(density, more.values, more.count, NULL, NULL) == GFIT_OK)
            cr_assert(*scores_of(density, more, GFIT_MEASURE_HAAR) < INFINITY);
        gfit_density_free(density);
    }
    cr_expect_gt(loaded, 100);
}
