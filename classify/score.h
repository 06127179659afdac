/* Scoring every class of a model for each of some glyphs, under either latent model. */
#ifndef GFIT_CLASSIFY_SCORE_H
#define GFIT_CLASSIFY_SCORE_H

#include "classify/model.h"

/* Is given one match a class, in class order and with their probabilities, on any thread. It may
 * change them. */
typedef void gfit_match_visitor(void *shared, size_t item, gfit_match *matches);

typedef struct {
    const gfit_model *model;
    gfit_score score;
    const gfit_member *glyphs;
    size_t count;
    gfit_match_visitor *visit;
    void *shared;
} gfit_scoring;

gfit_status gfit_score_glyphs(const gfit_scoring *scoring, const gfit_context *context,
                              gfit_error *error);

/* The factored score is log_latent + gfit_transform_weight(model) log_transform. */
double gfit_transform_weight(const gfit_model *model);

#endif
