#include "classify/score/score.h"

#include "classify/score/latent.h"

#include <stdlib.h>

/* Against a template the two terms are simply added, as in the paper. */
double gfit_transform_weight(const gfit_model *model) {
    return model->recipe.latent == GFIT_LATENT_EXAMPLES ? model->index.weights.transform : 1;
}

bool gfit_scores_by_examples(const gfit_model *model, gfit_score score) {
    return model->recipe.latent == GFIT_LATENT_EXAMPLES && score != GFIT_SCORE_TRANSFORM;
}

gfit_status gfit_score_glyphs(const gfit_scoring *scoring, const gfit_context *context,
                              gfit_error *error) {
    const gfit_model *model = scoring->model;
    gfit_match *rows = malloc((size_t)context->threads * model->index.class_count * sizeof *rows);
    if (!rows) return gfit_fail_memory(error);
    const bool by_examples = scoring->by_examples || gfit_scores_by_examples(model, scoring->score);
    const gfit_status status = by_examples ? gfit_score_by_examples(scoring, rows, context, error)
                                           : gfit_score_by_templates(scoring, rows, context, error);
    free(rows);
    return status;
}
