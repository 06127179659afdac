/* The classifier of Miller and Chefd'hotel: align the glyph to each template, and add the log
 * likelihoods of the latent image and of the transform. */
#include "classify/score/coins.h"
#include "classify/score/latent.h"
#include "classify/score/probability.h"
#include "congeal/template.h"
#include "density/transform_density.h"

#include <math.h>
#include <stdlib.h>

/* Neighbouring places are far from independent, so the evidence is overstated about this much. */
#define TEMPERATURE 14.0
/* The prior on T while aligning to coins. With less, every glyph is squeezed into the class of
 * least entropy. */
#define COIN_PRIOR ((gfit_alignment_prior){0.8, GFIT_MOTION_AFFINE})

/* A template, ready to be aligned to. */
typedef struct {
    gfit_template template;
    union {
        gfit_coins coins;
        gfit_exemplar exemplar;
    };
} target;

typedef struct {
    const gfit_scoring *scoring;
    gfit_match *rows;
    bool by_appearance; /* or else by coins */
    target *targets;    /* one for each of the model's moments */
} job;

static void make_target(void *shared, size_t k, int thread) {
    (void)thread;
    const job *j = shared;
    const gfit_model *model = j->scoring->model;
    const bool mixed = model->recipe.templates;
    const uint8_t *mean =
        mixed ? gfit_index_glyph(&model->index, k) : gfit_model_template(model, k);
    target *to = &j->targets[k];
    if (j->by_appearance) {
        gfit_exemplar_make(mean, &to->exemplar);
        return;
    }
    gfit_template_make(mean, &to->template);
    gfit_coins_make(mean, mixed ? (size_t)model->moments[k].count : gfit_model_examples(model, k),
                    &to->coins);
}

/* All but the transform's density and the score. */
static gfit_match align(const job *j, size_t k, const gfit_subject *subject) {
    const target *to = &j->targets[k];
    gfit_match match = {.example = GFIT_NONE};
    if (j->by_appearance) {
        match.log_latent = gfit_appearance_score(&j->scoring->model->appearances[k], &to->exemplar,
                                                 subject, &match.transform);
        return match;
    }
    const gfit_affine sampling =
        gfit_template_fit(&to->template, &subject->pyramid, gfit_affine_identity(),
                          j->scoring->score == GFIT_SCORE_TRANSFORM ? GFIT_SLACK : COIN_PRIOR);
    match.log_latent = gfit_coins_score(&to->coins, &subject->pyramid, sampling);
    match.transform = gfit_affine_inverse(sampling);
    return match;
}

/* The shift is scored only with the transform alone, which is found as the training ones were. */
static gfit_match match_template(const job *j, size_t c, const gfit_subject *subject) {
    const gfit_model *model = j->scoring->model;
    gfit_match match = align(j, c, subject);
    match.log_transform = gfit_density_quick_score(
        model->densities[c] ? model->densities[c] : model->shared_density, match.transform.a);
    if (model->gaussians && j->scoring->score == GFIT_SCORE_TRANSFORM)
        match.log_transform +=
            gfit_transform_gaussian_score(&model->gaussians[c], match.transform).shift;
    return match;
}

/* The density is the mixture's, and the rest is from the template with the largest term. */
static gfit_match match_mixture(const job *j, size_t c, const gfit_subject *subject) {
    const gfit_model *model = j->scoring->model;
    const size_t first = model->index.class_start[c];
    const double glyphs = (double)gfit_model_learnt(model, c);
    gfit_match best = {.log_transform = -INFINITY};
    double sum = 0; /* of the terms, over the largest */
    for (size_t k = first; k < model->index.class_start[c + 1]; k++) {
        gfit_match match = align(j, k, subject);
        const gfit_transform_terms terms =
            gfit_transform_gaussian_score(&model->gaussians[k], match.transform);
        match.example = k - first;
        match.log_transform = terms.linear + terms.shift + log(model->moments[k].count / glyphs);
        const double gain = match.log_transform - best.log_transform;
        sum = gain > 0 ? 1 + sum * exp(-gain) : sum + exp(gain);
        if (gain > 0) best = match;
    }
    best.log_transform += log(sum);
    return best;
}

static void score_glyph(void *shared, size_t item, int thread) {
    const job *j = shared;
    const gfit_model *model = j->scoring->model;
    const gfit_score score = j->scoring->score;
    const size_t classes = model->index.class_count;
    gfit_match *row = j->rows + (size_t)thread * classes;
    gfit_subject subject;
    gfit_subject_make(j->scoring->glyphs[item].pixels, &subject);
    for (size_t c = 0; c < classes; c++) {
        row[c] = (model->recipe.templates ? match_mixture : match_template)(j, c, &subject);
        row[c].class_index = c;
        row[c].score = (score == GFIT_SCORE_TRANSFORM ? 0 : row[c].log_latent) +
                       (score == GFIT_SCORE_LATENT ? 0 : row[c].log_transform);
    }
    gfit_softmax(row, classes, score == GFIT_SCORE_TRANSFORM ? 1 : TEMPERATURE);
    j->scoring->visit(j->scoring->shared, item, row);
}

gfit_status gfit_score_by_templates(const gfit_scoring *scoring, gfit_match *rows,
                                    const gfit_context *context, gfit_error *error) {
    const size_t count = gfit_model_moment_count(scoring->model);
    job j = {scoring, rows, scoring->model->appearances && scoring->score != GFIT_SCORE_TRANSFORM,
             aligned_alloc(_Alignof(target), count * sizeof(target))};
    if (!j.targets) return gfit_fail_memory(error);
    gfit_status status = gfit_parallel_for(context, NULL, count, make_target, &j, error);
    if (status == GFIT_OK)
        status = gfit_parallel_for(context, "classifying", scoring->count, score_glyph, &j, error);
    free(j.targets);
    return status;
}
