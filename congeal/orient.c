/* The model: a glyph is the class's mean, turned by an angle that is drawn from a histogram. Both
 * are fitted in turn, from several starts. The histogram keeps an upright 0 or 8 from being found
 * upside down, and is flat where glyphs really lie at any angle. */
#include "congeal/orient.h"

#include "base/arithmetic.h"
#include "congeal/affine.h"
#include "congeal/motion.h"

#include <stdlib.h>

enum {
    ANGLES = 36,
    PIXELS = GFIT_HALF_SIDE * GFIT_HALF_SIDE,
    SAMPLE = 128, /* glyphs that the model is fitted to */
    STARTS = 6,
    ROUNDS = 6,
};

/* What a nat of the histogram is worth, as a correlation. */
#define TEMPERATURE 0.03F
#define SLIGHT_TURN 0.3

/* A glyph at every angle, at unit norm. */
typedef struct {
    _Alignas(64) float at[ANGLES][PIXELS];
} turned_views;

typedef struct {
    float mean[PIXELS];  /* at unit norm */
    float prior[ANGLES]; /* TEMPERATURE times the log of the histogram */
} orientation_model;

static gfit_affine turn_of(int angle) {
    return gfit_affine_turn(2 * M_PI * angle / ANGLES);
}

static void view_all_round(const uint8_t *glyph, turned_views *views) {
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    gfit_pyramid pyramid;
    kernels->build_pyramid(glyph, &pyramid);
    for (int angle = 0; angle < ANGLES; angle++) {
        const gfit_affine sampling = turn_of(-angle);
        kernels->warp(&pyramid.fine, &sampling, NULL, GFIT_HALF_SIDE, views->at[angle]);
    }
}

static int best_angle(const orientation_model *model, const turned_views *views, float *score) {
    int best = 0;
    *score = -INFINITY;
    for (int angle = 0; angle < ANGLES; angle++) {
        float sum = model->prior[angle];
        for (int p = 0; p < PIXELS; p++) sum += model->mean[p] * views->at[angle][p];
        if (sum > *score) {
            *score = sum;
            best = angle;
        }
    }
    return best;
}

static void estimate(const turned_views *sample, const int *angles, size_t count,
                     orientation_model *model) {
    float sum[PIXELS] = {0}, histogram[ANGLES] = {0}, square = 0;
    for (size_t i = 0; i < count; i++) {
        for (int p = 0; p < PIXELS; p++) sum[p] += sample[i].at[angles[i]][p];
        for (int offset = -2; offset <= 2; offset++) /* a triangle of unit mass */
            histogram[(angles[i] + offset + ANGLES) % ANGLES] += (float)(3 - abs(offset)) / 9;
    }
    for (int p = 0; p < PIXELS; p++) square += sum[p] * sum[p];
    for (int p = 0; p < PIXELS; p++) model->mean[p] = sum[p] / sqrtf(square + 1e-12F);
    for (int angle = 0; angle < ANGLES; angle++)
        model->prior[angle] = TEMPERATURE * logf(histogram[angle] + 1.0F / ANGLES);
}

/* Start 0 takes the glyphs as they stand, and each of the others takes one of them for the mean. */
static void fit(const turned_views *sample, size_t count, orientation_model *best) {
    float best_total = -INFINITY;
    for (size_t start = 0; start < STARTS; start++) {
        int angles[SAMPLE] = {0};
        orientation_model model = {0};
        if (start == 0)
            estimate(sample, angles, count, &model);
        else
            memcpy(model.mean, sample[start * count / STARTS].at[0], sizeof model.mean);
        float total = 0;
        for (int round = 0; round < ROUNDS; round++) {
            if (round > 0) estimate(sample, angles, count, &model);
            total = 0;
            for (size_t i = 0; i < count; i++) {
                float score;
                angles[i] = best_angle(&model, &sample[i], &score);
                total += score;
            }
        }
        if (total > best_total) {
            best_total = total;
            *best = model;
        }
    }
}

/* The angle from the vertical to an image's long axis. */
static double lean_of(const float image[PIXELS]) {
    double xx = 0, xy = 0, yy = 0;
    for (int p = 0; p < PIXELS; p++) {
        const int column = p % GFIT_HALF_SIDE, row = p / GFIT_HALF_SIDE;
        const double x = column - (GFIT_HALF_SIDE - 1) / 2.0, y = row - (GFIT_HALF_SIDE - 1) / 2.0;
        xx += image[p] * x * x;
        xy += image[p] * x * y;
        yy += image[p] * y * y;
    }
    return atan2(-2 * xy, yy - xx) / 2;
}

typedef struct {
    const gfit_member *members;
    orientation_model model;
    gfit_affine *turns;
} orienting;

static void orient_member(void *shared, size_t i, int thread) {
    (void)thread;
    const orienting *job = shared;
    turned_views views;
    float score;
    view_all_round(job->members[i].pixels, &views);
    job->turns[i] = turn_of(best_angle(&job->model, &views, &score));
}

gfit_status gfit_orient(gfit_member *members, size_t count, const uint8_t *anchor,
                        const gfit_context *context, gfit_affine *turns,
                        uint8_t (*copies)[GFIT_GLYPH_PIXELS], gfit_error *error) {
    const size_t sampled = anchor ? 1 : gfit_min(count, (size_t)SAMPLE);
    turned_views *sample = aligned_alloc(_Alignof(turned_views), sampled * sizeof *sample);
    if (!sample) return gfit_fail_memory(error);
    for (size_t i = 0; i < sampled; i++)
        view_all_round(anchor ? anchor : members[i * count / sampled].pixels, &sample[i]);
    orienting job = {.members = members, .turns = turns};
    if (anchor)
        memcpy(job.model.mean, sample->at[0], sizeof job.model.mean);
    else
        fit(sample, sampled, &job.model);
    free(sample);
    GFIT_TRY(gfit_parallel_for(context, "finding angles", count, orient_member, &job, error));

    const double mean = anchor ? 0 : gfit_mean_angle(turns, count, lean_of(job.model.mean));
    for (size_t i = 0; i < count; i++) {
        const double angle = remainder(gfit_affine_radians(turns[i]) - mean, 2 * M_PI);
        turns[i] = gfit_affine_turn(fabs(angle) < SLIGHT_TURN ? 0 : angle);
        gfit_warp(members[i].pixels, &turns[i], copies[i]);
        members[i].pixels = copies[i];
    }
    return GFIT_OK;
}
