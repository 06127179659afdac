/* The two latent models. Each fills in a row of matches for a glyph, and hands it to the visitor.
 * `rows` has one row of a match a class for each thread. */
#ifndef GFIT_CLASSIFY_SCORE_LATENT_H
#define GFIT_CLASSIFY_SCORE_LATENT_H

#include "classify/score/scoring.h"

/* A class is a mixture of its examples. */
gfit_status gfit_score_by_examples(const gfit_scoring *scoring, gfit_match *rows,
                                   const gfit_context *context, gfit_error *error);

/* A class is its template. */
gfit_status gfit_score_by_templates(const gfit_scoring *scoring, gfit_match *rows,
                                    const gfit_context *context, gfit_error *error);

#endif
