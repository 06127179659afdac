#include "congeal/raw_stack.h"

#include "base/arithmetic.h"
#include "congeal/affine.h"
#include "congeal/motion.h"
#include "congeal/raw_image.h"
#include "congeal/stack.h"

#include <stdlib.h>

enum {
    /* The longer side of the first level and of the last is at most this. */
    COARSEST = 40,
    FINEST = 512,
    /* The first sweeps search for their starts: against one picture, and then against the mean. */
    SEARCHING_SWEEPS = 2,
    CANDIDATES = 12, /* for that one picture */
    TURNS = 24,      /* of the starts, in a circle */
    UPRIGHT_TURNS = 2,
};

/* The starts' sizes, as a ratio, and their shifts, as a share of the longer side. */
#define SIZE_STEP  1.2
#define SHIFT_STEP 0.1
/* A sweep that lowers the entropy by fewer bits than this is a level's last. */
#define SETTLED 0.01
/* Sums are whole numbers of this size, so that the thread count cannot change them. */
#define UNIT (1.0 / 65536)

typedef struct {
    _Atomic int64_t count, sum, square;
} pixel_sums;

typedef struct {
    const gfit_glyphs *glyphs;
    const gfit_member *members;
    size_t count;
    const gfit_congeal_options *options;
    /* A picture's transform is the first after the second, which is the turn that it rests at. */
    gfit_affine *transforms, *turns;
    const gfit_picture *reference; /* it gives the mean its size */
    gfit_raw_image mean;
    pixel_sums *sums;
    enum { SEARCH, DESCEND, ADD } task;
} congealing;

static const gfit_picture *picture_of(const congealing *c, size_t i) {
    return gfit_glyphs_input(c->glyphs, c->members[i].position);
}

static int block_for(const gfit_picture *picture, size_t most) {
    int block = 1;
    while (gfit_max(picture->width, picture->height) > most * (size_t)block) block *= 2;
    return block;
}

typedef struct {
    gfit_affine sampling, rest;
    double cost;
} start;

/* The best of a grid of sizes and shifts, at one turn. */
static gfit_affine place(const gfit_raw_match *match, gfit_affine turned) {
    enum { SHIFTS = 9 };
    const double stride =
        SHIFT_STEP * gfit_plane_extent(&match->target->plane) * match->target->block;
    const int sizes = match->group != GFIT_MOTION_RIGID;
    start best = {.sampling = turned, .cost = INFINITY};
    for (int size = -sizes; size <= sizes; size++)
        for (int shift = 0; shift < SHIFTS; shift++) {
            const double scale = pow(SIZE_STEP, size);
            const int right = shift % 3 - 1, down = shift / 3 - 1;
            const gfit_affine sampling = gfit_affine_compose(
                turned, (gfit_affine){{{scale, 0}, {0, scale}}, {stride * right, stride * down}});
            const double cost = gfit_raw_cost(match, sampling);
            if (cost < best.cost) best = (start){.sampling = sampling, .cost = cost};
        }
    return best.sampling;
}

/* Descends from each turn, and keeps the best. */
static start search(const congealing *c, gfit_raw_match match) {
    const bool any = c->options->rotation == GFIT_ROTATION_ANY;
    const int reach = any ? TURNS / 2 : UPRIGHT_TURNS;
    start best = {gfit_affine_identity(), gfit_affine_identity(), INFINITY};
    for (int turn = any - reach; turn <= reach; turn++) {
        const gfit_affine turned = gfit_affine_turn(2 * M_PI * turn / TURNS);
        match.rest = any ? turned : gfit_affine_identity();
        const gfit_affine sampling = gfit_raw_descend(&match, place(&match, turned));
        const double cost = gfit_raw_cost(&match, sampling);
        if (cost < best.cost) best = (start){sampling, match.rest, cost};
    }
    return best;
}

static void do_task(congealing *c, size_t i, const gfit_raw_match *match) {
    start found = {.sampling =
                       gfit_affine_inverse(gfit_affine_compose(c->transforms[i], c->turns[i])),
                   .rest = match->rest};
    if (c->task == ADD) {
        gfit_raw_warp(match->moving, found.sampling, &c->mean, match->room);
        for (int p = 0; p < gfit_plane_area(&c->mean.plane); p++) {
            const double value = match->room[p];
            if (isnan(value)) continue;
            c->sums[p].count++;
            c->sums[p].sum += llrint(value / UNIT);
            c->sums[p].square += llrint(value * value / UNIT);
        }
        return;
    }
    if (c->task == SEARCH)
        found = search(c, *match);
    else
        found.sampling = gfit_raw_descend(match, found.sampling);
    c->turns[i] = gfit_affine_inverse(found.rest);
    c->transforms[i] = gfit_affine_compose(gfit_affine_inverse(found.sampling), found.rest);
}

/* Each picture is reduced anew, so that only the inputs need fit in memory. */
static gfit_status visit(void *shared, size_t i, const gfit_context *nested, gfit_error *error) {
    (void)nested;
    congealing *c = shared;
    gfit_raw_image moving;
    float *room = malloc((size_t)gfit_plane_area(&c->mean.plane) * sizeof *room);
    const bool had_memory = gfit_raw_reduce(picture_of(c, i), c->mean.block, &moving) && room;
    if (had_memory)
        do_task(c, i,
                &(gfit_raw_match){&moving, &c->mean, c->options->group,
                                  gfit_affine_inverse(c->turns[i]), room});
    free(moving.plane.at);
    free(room);
    return had_memory ? GFIT_OK : gfit_fail_memory(error);
}

static gfit_status visit_all(congealing *c, const gfit_context *context, gfit_error *error) {
    return gfit_parallel_try(context, c->task == ADD ? NULL : "congealing", c->count, visit, c,
                             error);
}

/* To mean 0 and variance 1. */
static void standardise(gfit_plane *plane) {
    double count = 0, sum = 0, square = 0;
    for (int p = 0; p < gfit_plane_area(plane); p++) {
        if (isnan(plane->at[p])) continue;
        count++;
        sum += plane->at[p];
        square += (double)plane->at[p] * plane->at[p];
    }
    const double mean = sum / count, variance = fmax(square / count - mean * mean, UNIT);
    for (int p = 0; p < gfit_plane_area(plane); p++)
        plane->at[p] = (float)((plane->at[p] - mean) / sqrt(variance));
}

/* Also finds the mean entropy, in bits, of normal laws with the pixels' variances. */
static gfit_status update_mean(congealing *c, const gfit_context *context, double *entropy,
                               gfit_error *error) {
    const int area = gfit_plane_area(&c->mean.plane);
    memset(c->sums, 0, (size_t)area * sizeof *c->sums);
    c->task = ADD;
    GFIT_TRY(visit_all(c, context, error));
    double total = 0, known = 0;
    for (int p = 0; p < area; p++) {
        const double count = (double)c->sums[p].count;
        const double mean = count > 0 ? (double)c->sums[p].sum * UNIT / count : NAN;
        c->mean.plane.at[p] = (float)mean;
        if (count == 0) continue;
        const double variance = (double)c->sums[p].square * UNIT / count - mean * mean;
        total += count * log2(2 * M_PI * M_E * fmax(variance, UNIT)) / 2;
        known += count;
    }
    *entropy = total / fmax(known, 1);
    standardise(&c->mean.plane);
    return GFIT_OK;
}

/* Replaces the mean by a picture, which the others take their levels from. */
static bool start_from(congealing *c, const gfit_picture *picture, int block) {
    free(c->mean.plane.at);
    free(c->sums);
    c->sums = NULL;
    if (!gfit_raw_reduce(picture, block, &c->mean)) return false;
    standardise(&c->mean.plane);
    c->sums = malloc((size_t)gfit_plane_area(&c->mean.plane) * sizeof *c->sums);
    return c->sums != NULL;
}

/* The picture that a few others are most like as they stand. */
static gfit_status choose_reference(congealing *c, gfit_error *error) {
    const size_t tried = gfit_min(c->count, (size_t)CANDIDATES);
    double best = INFINITY;
    c->reference = picture_of(c, 0);
    for (size_t k = 0; k < tried; k++) {
        const gfit_picture *candidate = picture_of(c, k * c->count / tried);
        if (!start_from(c, candidate, block_for(candidate, COARSEST)))
            return gfit_fail_memory(error);
        double total = 0;
        for (size_t other = 0; other < tried; other++) {
            float moved[COARSEST * COARSEST];
            gfit_raw_image moving;
            if (!gfit_raw_reduce(picture_of(c, other * c->count / tried), c->mean.block, &moving))
                return gfit_fail_memory(error);
            total += gfit_raw_warp(&moving, gfit_affine_identity(), &c->mean, moved);
            free(moving.plane.at);
        }
        if (total < best) {
            best = total;
            c->reference = candidate;
        }
    }
    return GFIT_OK;
}

static gfit_status congeal_level(congealing *c, int block, int *sweep, const gfit_context *context,
                                 gfit_error *error) {
    const gfit_congeal_options *options = c->options;
    const int max_sweeps = options->max_sweeps ? options->max_sweeps : GFIT_DEFAULT_SWEEPS;
    double entropy;
    if (!start_from(c, c->reference, block)) return gfit_fail_memory(error);
    if (options->target) {
        c->task = (*sweep)++ == 0 ? SEARCH : DESCEND;
        return visit_all(c, context, error);
    }
    GFIT_TRY(update_mean(c, context, &entropy, error));
    if (*sweep == 0) {
        if (options->on_sweep) options->on_sweep(context->user, c->members->label, 0, entropy);
        if (!start_from(c, c->reference, block)) return gfit_fail_memory(error);
    }
    for (int done = 0; done < max_sweeps; done++) {
        const double before = entropy;
        c->task = ++*sweep <= SEARCHING_SWEEPS ? SEARCH : DESCEND;
        GFIT_TRY(visit_all(c, context, error));
        gfit_remove_drift(c->transforms, c->count);
        GFIT_TRY(update_mean(c, context, &entropy, error));
        if (options->on_sweep) options->on_sweep(context->user, c->members->label, *sweep, entropy);
        if (*sweep > SEARCHING_SWEEPS && before - entropy < SETTLED) break;
    }
    return GFIT_OK;
}

static gfit_status congeal(congealing *c, const gfit_context *context, gfit_error *error) {
    for (size_t i = 0; i < c->count; i++) c->transforms[i] = c->turns[i] = gfit_affine_identity();
    c->reference = c->options->target;
    if (!c->reference && c->count == 1) return GFIT_OK;
    if (!c->reference) GFIT_TRY(choose_reference(c, error));
    const int finest = block_for(c->reference, FINEST);
    for (int block = block_for(c->reference, COARSEST), sweep = 0; block >= finest; block /= 2)
        GFIT_TRY(congeal_level(c, block, &sweep, context, error));
    for (size_t i = 0; i < c->count; i++)
        c->transforms[i] = gfit_affine_compose(c->transforms[i], c->turns[i]);
    return GFIT_OK;
}

gfit_status gfit_raw_congeal(const gfit_glyphs *glyphs, const gfit_member *members, size_t count,
                             const gfit_congeal_options *options, const gfit_context *context,
                             gfit_affine *transforms, gfit_error *error) {
    congealing c = {.glyphs = glyphs,
                    .members = members,
                    .count = count,
                    .options = options,
                    .transforms = transforms,
                    .turns = malloc(count * sizeof *c.turns)};
    const gfit_status status = c.turns ? congeal(&c, context, error) : gfit_fail_memory(error);
    free(c.turns);
    free(c.sums);
    free(c.mean.plane.at);
    return status;
}
