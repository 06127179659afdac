#include "tests/support/densities.h"

#include "base/random.h"
#include "density/group/origin.h"
#include "density/numeric/dense.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct block {
    struct block *next;
    double values[];
} block;

static block *blocks;

static void free_blocks(void) {
    while (blocks) {
        block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

sample_set new_samples(size_t count, size_t width) {
    block *fresh = calloc(1, sizeof *fresh + count * width * sizeof(double));
    cr_assert_not_null(fresh);
    if (!blocks) atexit(free_blocks);
    fresh->next = blocks;
    blocks = fresh;
    return (sample_set){.values = fresh->values, .count = count, .width = width};
}

sample_set normal_samples(uint64_t seed, size_t count, size_t width) {
    const sample_set samples = new_samples(count, width);
    gfit_rng rng = gfit_rng_stream(seed, 0);
    for (size_t k = 0; k < count * width; k++) samples.values[k] = gfit_rng_normal(&rng);
    return samples;
}

sample_set matrix_samples(uint64_t seed, size_t count, size_t order, double spread) {
    const size_t width = order * order;
    const sample_set logs = normal_samples(seed, count, width), samples = new_samples(count, width);
    for (size_t k = 0; k < count * width; k++) logs.values[k] *= spread;
    for (size_t i = 0; i < count; i++)
        gfit_gln_exp(logs.values + i * width, order, samples.values + i * width);
    return samples;
}

sample_set group_samples(const gfit_lie_group *group, uint64_t seed, size_t count, double spread) {
    const size_t order = gfit_group_columns(group), d = group->dimension;
    const sample_set x = normal_samples(seed, count, d),
                     samples = new_samples(count, order * order);
    for (size_t k = 0; k < count * d; k++) x.values[k] *= spread;
    gfit_origin identity;
    gfit_origin_set(&identity, group, 1, matrix_samples(0, 1, order, 0).values);
    for (size_t i = 0; i < count; i++)
        gfit_origin_exp(&identity, x.values + i * d, samples.width,
                        samples.values + i * samples.width);
    return samples;
}

sample_set spiral_samples(uint64_t seed, size_t count) {
    const sample_set samples = normal_samples(seed, count, 2);
    gfit_rng rng = gfit_rng_stream(seed, 1);
    for (double *x = samples.values; x < samples.values + 2 * count; x += 2) {
        const double t = 10 * gfit_rng_uniform(&rng);
        x[0] = (1 + t) * cos(t) + 0.9 * x[0];
        x[1] = (1 + t) * sin(t) + 0.9 * x[1];
    }
    return samples;
}

sample_set slice_of(sample_set samples, size_t first, size_t count) {
    return (sample_set){samples.values + first * samples.width, count, samples.width};
}

sample_set left_multiplied(const double *factor, sample_set matrices) {
    const size_t width = matrices.width, order = (size_t)sqrt((double)width);
    const sample_set products = new_samples(matrices.count, width);
    for (size_t i = 0; i < matrices.count; i++)
        gfit_dense_multiply(factor, matrices.values + i * width, order,
                            products.values + i * width);
    return products;
}

const char *samples_csv(const char *name, sample_set samples) {
    const char *path = temp_path(name);
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file);
    for (size_t k = 0; k < samples.count * samples.width; k++)
        fprintf(file, "%.17g%c", samples.values[k], (k + 1) % samples.width ? ',' : '\n');
    cr_assert_eq(fclose(file), 0);
    return path;
}

static void append_note(void *user, const char *message) {
    const char **notes = user;
    *notes = text_of("%s%s\n", *notes, message);
}

gfit_density *fit_noting(sample_set samples, const double *weights, gfit_density_options options,
                         const char **notes) {
    const gfit_context context = {
        .size = sizeof context, .note = notes ? append_note : NULL, .user = (void *)notes};
    if (notes) *notes = "";
    options.size = sizeof options;
    gfit_density *density;
    assert_ok(gfit_density_fit_weighted(samples.values, weights, samples.count, samples.width,
                                        &options, &context, &density, &error));
    return density;
}

gfit_density *fit_density(sample_set samples, gfit_density_options options) {
    return fit_noting(samples, NULL, options, NULL);
}

double *scores_of(const gfit_density *density, sample_set queries, gfit_measure measure) {
    double *scores = new_samples(queries.count, 1).values;
    assert_ok(
        gfit_density_score(density, queries.values, queries.count, measure, NULL, scores, &error));
    return scores;
}

double mean_score(const gfit_density *density, sample_set queries) {
    const double *scores = scores_of(density, queries, GFIT_MEASURE_DEFAULT);
    double sum = 0;
    for (size_t i = 0; i < queries.count; i++) sum += scores[i];
    return sum / (double)queries.count;
}

sample_set draws_of(const gfit_density *density, size_t count) {
    const sample_set draws = new_samples(count, gfit_density_width(density));
    assert_ok(gfit_density_sample(density, 0, count, NULL, draws.values, &error));
    return draws;
}

double largest_gap(const double *a, const double *b, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const double gap = a[i] == b[i] ? 0 : fabs(a[i] - b[i]);
        if (isnan(gap)) return NAN;
        largest = fmax(largest, gap);
    }
    return largest;
}
