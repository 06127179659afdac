/* A request to score every class of a model for some glyphs, as each latent model receives it. */
#ifndef GFIT_CLASSIFY_SCORE_SCORING_H
#define GFIT_CLASSIFY_SCORE_SCORING_H

#include "classify/model/model.h"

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
    bool align_all;
    bool by_examples; /* whatever the model's latent model is */
} gfit_scoring;

#endif
