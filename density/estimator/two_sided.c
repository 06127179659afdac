/* A group with its reflections. No path leads from one sign of the determinant to the other, so
 * each side has a density of its own, weighted by its share of the samples. That of the negative
 * side is fitted to their mirror images, which left invariance makes the same thing. */
#include "density/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Copies a sample, mirrored if need be, and returns its side. */
static size_t unmirror(const gfit_density *density, const double *sample, double *copy) {
    const bool mirrored = gfit_group_is_mirrored(density->group, sample);
    memcpy(copy, sample, density->width * sizeof *copy);
    if (mirrored) gfit_group_mirror(density->group, copy);
    return mirrored;
}

static size_t heavier_side(const gfit_density *density) {
    return density->side_weights[1] > density->side_weights[0];
}

static gfit_status prepare(gfit_density *density, gfit_error *error) {
    (void)error;
    const gfit_density *heavier = density->sides[heavier_side(density)];
    density->bandwidth = heavier->bandwidth;
    density->length = heavier->length;
    return GFIT_OK;
}

/* `room` holds as many values and weights as `all`, and one sample more. */
static gfit_status learn_side(gfit_density *density, size_t side, const gfit_samples *all,
                              double *room, const gfit_context *context, gfit_error *error) {
    double *weights = room, *values = room + all->count;
    gfit_samples own = {values, all->weights ? weights : NULL, 0, all->width};
    for (size_t i = 0; i < all->count; i++)
        if (unmirror(density, gfit_sample_at(all, i), values + own.count * own.width) == side)
            weights[own.count++] = gfit_weight_at(all, i);
    if (!density->sides[side]) {
        if (own.count == 0) return GFIT_OK;
        gfit_density_options options = density->options;
        options.reflections = false;
        GFIT_TRY(gfit_density_new(&options, density->width, &density->sides[side], error));
    }
    gfit_density *half = density->sides[side];
    if (side != heavier_side(density)) { /* a lone sample borrows what it cannot choose */
        half->default_bandwidth = density->sides[!side]->bandwidth;
        half->default_length = density->sides[!side]->length;
    }
    const gfit_status status = half->estimator->learn(half, own, context, error);
    if (status != GFIT_BAD_INPUT) return status;
    return gfit_fail_at(error, status, "among the %s determinants", side ? "negative" : "positive");
}

static gfit_status learn(gfit_density *density, gfit_samples samples, const gfit_context *context,
                         gfit_error *error) {
    for (size_t i = 0; i < samples.count; i++) {
        for (size_t side = 0; side < 2; side++)
            density->side_weights[side] *= density->options.forget;
        density
            ->side_weights[gfit_group_is_mirrored(density->group, gfit_sample_at(&samples, i))] +=
            gfit_weight_at(&samples, i);
    }
    density->seen += samples.count;
    double *room = calloc(samples.count + 1, (samples.width + 1) * sizeof *room);
    if (!room) return gfit_fail_memory(error);
    const size_t first = heavier_side(density);
    gfit_status status = learn_side(density, first, &samples, room, context, error);
    if (status == GFIT_OK) status = learn_side(density, !first, &samples, room, context, error);
    free(room);
    return status == GFIT_OK ? prepare(density, error) : status;
}

static double share_of(const gfit_density *density, size_t side) {
    return density->side_weights[side] / (density->side_weights[0] + density->side_weights[1]);
}

static double score(const gfit_density *density, const double *sample) {
    double copy[GFIT_MAX_ENTRIES];
    const size_t side = unmirror(density, sample, copy);
    const gfit_density *half = density->sides[side];
    if (!half) return -INFINITY;
    /* The uniform distribution gives each side a half. */
    const double measure = density->group->linear->rotations ? 0.5 : 1;
    return half->estimator->score(half, copy) + log(share_of(density, side) / measure);
}

/* A side's rejected draws are made again on that side, or the shares would change. */
static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    const size_t side = gfit_rng_uniform(rng) < share_of(density, heavier_side(density))
                            ? heavier_side(density)
                            : !heavier_side(density);
    if (!density->sides[side] || !gfit_density_draw(density->sides[side], rng, sample))
        sample[0] = NAN;
    if (side) gfit_group_mirror(density->group, sample);
}

const gfit_estimator gfit_two_sided_estimator = {
    .on_haar = true,
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = score,
    .draw = draw,
};
