/* Scoring every class of a model for each of some glyphs, under either latent model. */
#ifndef GFIT_CLASSIFY_SCORE_SCORE_H
#define GFIT_CLASSIFY_SCORE_SCORE_H

#include "classify/score/scoring.h"

gfit_status gfit_score_glyphs(const gfit_scoring *scoring, const gfit_context *context,
                              gfit_error *error);

/* Otherwise it is by the templates. */
bool gfit_scores_by_examples(const gfit_model *model, gfit_score score);

/* The factored score is log_latent + gfit_transform_weight(model) log_transform. */
double gfit_transform_weight(const gfit_model *model);

#endif
