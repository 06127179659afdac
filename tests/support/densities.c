#include "tests/support/densities.h"

#include "base/random.h"
#include "density/dense.h"
#include "density/gln.h"
#include "density/samples.h"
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
    const size_t width = matrices.width, order = gfit_matrix_order(GFIT_SPACE_MATRIX, width);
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

gfit_density *fit_density(sample_set samples, gfit_density_options options) {
    options.size = sizeof options;
    gfit_density *density;
    assert_ok(gfit_density_fit(samples.values, samples.count, samples.width, &options, NULL,
                               &density, &error));
    return density;
}

double *scores_of(const gfit_density *density, sample_set queries, gfit_measure measure) {
    double *scores = new_samples(queries.count, 1).values;
    assert_ok(
        gfit_density_score(density, queries.values, queries.count, measure, NULL, scores, &error));
    return scores;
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
