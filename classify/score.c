#include "classify/score.h"

#include "classify/latent.h"

#include <math.h>
#include <stdlib.h>

/* Against an example, the latent term is already tempered, and already says much of what the
 * transform would. Against a template, the two terms are simply added, as in the paper. */
#define EXAMPLE_TRANSFORM_WEIGHT 0.04

double gfit_transform_weight(const gfit_model *model) {
    return model->recipe.latent == GFIT_LATENT_EXAMPLES ? EXAMPLE_TRANSFORM_WEIGHT : 1;
}

void gfit_finish_row(const gfit_scoring *scoring, size_t item, gfit_match *row,
                     double temperature) {
    const size_t classes = scoring->model->gallery.class_count;
    double best = -INFINITY, sum = 0;
    for (size_t c = 0; c < classes; c++) best = row[c].score > best ? row[c].score : best;
    for (size_t c = 0; c < classes; c++) {
        row[c].probability = isinf(best) ? 1 : exp((row[c].score - best) / temperature);
        sum += row[c].probability;
    }
    for (size_t c = 0; c < classes; c++) row[c].probability /= sum;
    scoring->visit(scoring->shared, item, row);
}

gfit_status gfit_score_glyphs(const gfit_scoring *scoring, const gfit_context *context,
                              gfit_error *error) {
    const gfit_model *model = scoring->model;
    gfit_match *rows = malloc((size_t)context->threads * model->gallery.class_count * sizeof *rows);
    if (!rows) return gfit_fail_memory(error);
    const bool by_examples =
        model->recipe.latent == GFIT_LATENT_EXAMPLES && scoring->score != GFIT_SCORE_TRANSFORM;
    const gfit_status status = by_examples ? gfit_score_by_examples(scoring, rows, context, error)
                                           : gfit_score_by_templates(scoring, rows, context, error);
    free(rows);
    return status;
}
