/* The classifier of Miller and Chefd'hotel: align the glyph to each class's congealed stack, and
 * take the latent image's pixels as independent coins, each with the bias of the stack there. */
#include "classify/latent.h"
#include "congeal/affine.h"
#include "congeal/template.h"
#include "density/transform_density.h"

#include <math.h>
#include <stdlib.h>

/* A stack's mean is mixed with a blurred copy that counts as this many glyphs, so that a small
 * stack allows for strokes a little to one side. */
#define BLURRED_GLYPHS 4.0
/* No pixel is surer than this to be ink or paper. */
#define MIN_CHANCE 0.001
/* Neighbouring pixels are far from independent, so the evidence is overstated about this much. */
#define PIXEL_TEMPERATURE 14.0
/* The prior on T while aligning, when the latent image is scored too. With less, every glyph is
 * squeezed into the class of least entropy. */
#define STIFFNESS 0.8

/* log p(image) = log_blank + sum over pixels of ink log_odds, with ink from 0 to 1. */
typedef struct {
    gfit_template template;
    float log_odds[GFIT_GLYPH_PIXELS];
    double log_blank;
} coins;

typedef struct {
    const gfit_scoring *scoring;
    gfit_match *rows;
    coins *classes;
} job;

static void make_coins(void *shared, size_t c, int thread) {
    (void)thread;
    const job *j = shared;
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    const uint8_t *mean = gfit_model_template(j->scoring->model, c);
    coins *class = &j->classes[c];
    gfit_template_make(mean, &class->template);

    const gfit_affine still = gfit_affine_identity();
    gfit_pyramid pyramid;
    float blurred[GFIT_GLYPH_PIXELS];
    kernels->build_pyramid(mean, &pyramid);
    const double norm = kernels->warp(&pyramid.fine, &still, NULL, GFIT_FULL_SIDE, blurred);
    const double count = (double)gfit_model_examples(j->scoring->model, c);
    class->log_blank = 0;
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++) {
        const double ink = (count * mean[p] + BLURRED_GLYPHS * norm * blurred[p]) /
                           ((count + BLURRED_GLYPHS) * UINT8_MAX);
        const double chance = MIN_CHANCE + (1 - 2 * MIN_CHANCE) * ink;
        class->log_odds[p] = (float)log(chance / (1 - chance));
        class->log_blank += log(1 - chance);
    }
}

static double log_likelihood(const coins *class, const gfit_pyramid *glyph, gfit_affine sampling) {
    float latent[GFIT_GLYPH_PIXELS], sum = 0;
    const double norm =
        gfit_best_congeal_kernels()->warp(&glyph->sharp, &sampling, NULL, GFIT_FULL_SIDE, latent);
#pragma omp simd reduction(+ : sum)
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++) sum += latent[p] * class->log_odds[p];
    return class->log_blank + sum * norm / UINT8_MAX;
}

static void score_glyph(void *shared, size_t item, int thread) {
    const job *j = shared;
    const gfit_model *model = j->scoring->model;
    const gfit_score score = j->scoring->score;
    const size_t classes = model->gallery.class_count;
    gfit_match *row = j->rows + (size_t)thread * classes;
    gfit_pyramid pyramid;
    gfit_best_congeal_kernels()->build_pyramid(j->scoring->glyphs[item].pixels, &pyramid);
    for (size_t c = 0; c < classes; c++) {
        const gfit_affine sampling =
            gfit_template_fit(&j->classes[c].template, &pyramid, gfit_affine_identity(),
                              score == GFIT_SCORE_TRANSFORM ? GFIT_SLACK : STIFFNESS);
        const gfit_affine transform = gfit_affine_inverse(sampling);
        const gfit_density *density =
            model->densities[c] ? model->densities[c] : model->shared_density;
        row[c] = (gfit_match){
            .class_index = c,
            .example = GFIT_NONE,
            .log_latent = log_likelihood(&j->classes[c], &pyramid, sampling),
            .log_transform = gfit_density_quick_score(density, transform.a),
            .transform = transform,
        };
        row[c].score = (score == GFIT_SCORE_TRANSFORM ? 0 : row[c].log_latent) +
                       (score == GFIT_SCORE_LATENT ? 0 : row[c].log_transform);
    }
    gfit_finish_row(j->scoring, item, row, score == GFIT_SCORE_TRANSFORM ? 1 : PIXEL_TEMPERATURE);
}

gfit_status gfit_score_by_templates(const gfit_scoring *scoring, gfit_match *rows,
                                    const gfit_context *context, gfit_error *error) {
    const size_t classes = scoring->model->gallery.class_count;
    job j = {scoring, rows, aligned_alloc(_Alignof(coins), classes * sizeof(coins))};
    if (!j.classes) return gfit_fail_memory(error);
    gfit_status status = gfit_parallel_for(context, NULL, classes, make_coins, &j, error);
    if (status == GFIT_OK)
        status = gfit_parallel_for(context, "classifying", scoring->count, score_glyph, &j, error);
    free(j.classes);
    return status;
}
