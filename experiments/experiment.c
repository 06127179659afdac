#include "experiments/experiment.h"

#include "base/context.h"

#include <glyphfit/evaluation.h>
#include <stdlib.h>

/* Far from the streams that training uses, which are numbered by class or by glyph. */
static const uint64_t test_sample_stream = UINT64_MAX;

size_t *gfit_choose_positions(gfit_rng *rng, size_t count, size_t chosen) {
    size_t *positions = calloc(count, sizeof *positions);
    if (!positions) return NULL;
    for (size_t i = 0; i < count; i++) positions[i] = i;
    gfit_rng_choose(rng, positions, count, chosen);
    return positions;
}

static gfit_status sample_glyphs(const gfit_glyphs *all, size_t wanted, uint64_t seed,
                                 gfit_glyphs *sample, gfit_error *error) {
    gfit_rng rng = gfit_rng_stream(seed, test_sample_stream);
    size_t *order = gfit_choose_positions(&rng, gfit_glyphs_count(all), wanted);
    if (!order) return gfit_fail_memory(error);
    gfit_glyphs_clear(sample);
    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < wanted && status == GFIT_OK; i++)
        status = gfit_glyphs_append(sample, gfit_glyphs_at(all, order[i]), error);
    free(order);
    return status;
}

gfit_status gfit_sample_test_images(const gfit_experiment *experiment, const gfit_context *context,
                                    gfit_image_set *sample, gfit_error *error) {
    return gfit_image_set_sample(experiment->test_images, experiment->test_count, 0,
                                 gfit_rng_stream(context->seed, test_sample_stream), sample, error);
}

static gfit_status repeat(gfit_experiment *experiment, gfit_draw_body *body, void *shared,
                          gfit_glyphs *sample, gfit_error *error) {
    const size_t draws = experiment->draws, wanted = experiment->test_count;
    const bool sampled = wanted > 0 && wanted < gfit_glyphs_count(experiment->test);
    for (size_t number = 0; number < draws; number++) {
        GFIT_TRY(gfit_progress(experiment->context, "draws", number, draws, error));
        gfit_draw draw = {.context = *experiment->context,
                          .test = sampled ? sample : experiment->test};
        draw.context.progress = NULL;
        draw.context.seed += number;
        if (number > 0) draw.context.note = NULL;
        if (sampled)
            GFIT_TRY(sample_glyphs(experiment->test, wanted, draw.context.seed, sample, error));
        GFIT_TRY(body(experiment, &draw, shared, error));
    }
    return GFIT_OK;
}

gfit_status gfit_experiment_repeat(gfit_experiment *experiment, gfit_draw_body *body, void *shared,
                                   gfit_error *error) {
    gfit_glyphs *sample = gfit_glyphs_new();
    if (!sample) return gfit_fail_memory(error);
    const gfit_status status = repeat(experiment, body, shared, sample, error);
    gfit_glyphs_free(sample);
    return status;
}

gfit_status gfit_classify_all(const gfit_model *model, const gfit_glyphs *glyphs,
                              gfit_classify_options options, const gfit_context *context,
                              gfit_match **out, gfit_error *error) {
    options.size = sizeof options;
    *out = calloc(gfit_glyphs_count(glyphs), options.top * sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    const gfit_status status = gfit_classify(model, glyphs, &options, context, *out, error);
    if (status == GFIT_OK) return GFIT_OK;
    free(*out);
    *out = NULL;
    return status;
}

static gfit_status count_answers(const gfit_model *model, const gfit_draw *draw,
                                 gfit_evaluation *evaluation, gfit_error *error) {
    gfit_match *best;
    GFIT_TRY(gfit_classify_all(model, draw->test, (gfit_classify_options){.top = 1}, &draw->context,
                               &best, error));
    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < gfit_glyphs_count(draw->test) && status == GFIT_OK; i++)
        status = gfit_evaluation_add(evaluation, gfit_glyphs_at(draw->test, i)->label,
                                     best[i].class_index, best[i].probability, error);
    free(best);
    return status;
}

gfit_status gfit_test_model(const gfit_model *model, const gfit_draw *draw, gfit_outcome *outcome,
                            gfit_error *error) {
    gfit_evaluation *evaluation;
    GFIT_TRY(gfit_evaluation_new(model, &evaluation, error));
    const gfit_status status = count_answers(model, draw, evaluation, error);
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    *outcome = (gfit_outcome){totals->accuracy, totals->calibration_error};
    gfit_evaluation_free(evaluation);
    return status;
}

gfit_status gfit_train_and_test(const gfit_glyphs *train, const gfit_train_options *options,
                                const gfit_draw *draw, gfit_outcome *outcome, gfit_error *error) {
    gfit_model *model;
    GFIT_TRY(gfit_train(train, options, &draw->context, &model, error));
    const gfit_status status = gfit_test_model(model, draw, outcome, error);
    gfit_model_free(model);
    return status;
}
