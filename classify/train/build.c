#include "classify/train/build.h"

#include "base/grow.h"
#include "classify/mixture/mixture.h"
#include "classify/model/manifest.h"
#include "classify/score/calibration.h"
#include "classify/train/held_out.h"
#include "classify/train/transforms.h"

#include <stdlib.h>

static gfit_status copy_loan(const gfit_loan *from, gfit_loan *to, gfit_error *error) {
    *to = *from;
    to->transforms = gfit_copy_of(from->transforms, from->transform_count * sizeof(double[2][2]));
    to->glyphs = gfit_copy_of(from->glyphs, from->glyph_count * GFIT_GLYPH_PIXELS);
    if (from->variation) to->variation = gfit_copy_of(from->variation, sizeof *from->variation);
    const bool copied = to->transforms && to->glyphs && (to->variation || !from->variation);
    return copied ? GFIT_OK : gfit_fail_memory(error);
}

static gfit_status fill_with_templates(gfit_model *model, const gfit_training_set *set,
                                       const gfit_model *old, const gfit_context *context,
                                       gfit_error *error) {
    GFIT_TRY(gfit_mixture_fit(model, old, set->members, set->count, context, error));
    model->loan.glyph_count = 0; /* they have served, and are someone's training images */
    return gfit_learn_transforms(model, NULL, NULL, context, error);
}

static gfit_status fill_with_examples(gfit_model *model, const gfit_training_set *set,
                                      const gfit_model *old, const gfit_context *context,
                                      gfit_error *error) {
    gfit_precoded given = {0};
    if (old)
        given = (gfit_precoded){&old->index.codebook, old->index.codes, old->index.isolation,
                                old->index.count};
    GFIT_TRY(gfit_model_index(model, set->members, set->count, given, context, error));
    GFIT_TRY(gfit_learn_transforms(model, old, set->members, context, error));
    if (model->recipe.latent != GFIT_LATENT_CONGEALED) return GFIT_OK;
    return gfit_learn_appearances(&model->index, model->templates, model->loan.variation, context,
                                  &model->appearances, error);
}

gfit_status gfit_model_draft(const gfit_training_set *set, gfit_plan plan,
                             const gfit_context *context, gfit_model **out, gfit_error *error) {
    gfit_model *model = *out = calloc(1, sizeof *model);
    if (!model) return gfit_fail_memory(error);
    model->recipe = *plan.recipe;
    model->index.weights = *plan.weights;
    GFIT_TRY(copy_loan(plan.loan, &model->loan, error));
    GFIT_TRY(plan.recipe->templates ? fill_with_templates(model, set, plan.old, context, error)
                                    : fill_with_examples(model, set, plan.old, context, error));
    return gfit_model_make_gaussians(model, error);
}

static gfit_status calibrate(gfit_model *model, const gfit_training_set *set, gfit_plan plan,
                             const gfit_context *context, gfit_error *error) {
    if (!plan.old || gfit_needs_calibrating(model, plan.old))
        GFIT_TRY(plan.recipe->templates ? gfit_calibrate_held_out(model, set, plan, context, error)
                                        : gfit_calibrate(model, context, error));
    return plan.old ? gfit_inherit_calibration(model, plan.old, error) : GFIT_OK;
}

gfit_status gfit_model_build(const gfit_training_set *set, gfit_plan plan,
                             const gfit_context *context, gfit_model **out, gfit_error *error) {
    gfit_model *model;
    gfit_status status = gfit_model_draft(set, plan, context, &model, error);
    if (status == GFIT_OK) status = calibrate(model, set, plan, context, error);
    if (status == GFIT_OK) status = gfit_describe_model(model, error);
    if (status != GFIT_OK) {
        gfit_model_free(model);
        return status;
    }
    if (gfit_model_classes(model) == 1)
        gfit_note(context,
                  "there is only one class, \"%s\", so the model will read everything as that",
                  model->labels[0]);
    if (plan.recipe->templates) gfit_mixture_note_exposure(model, context);
    *out = model;
    return GFIT_OK;
}
