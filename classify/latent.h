/* The two latent models. Each fills in a row of matches for a glyph, all but their probabilities,
 * and hands it to gfit_finish_row. `rows` has one row of a match a class for each thread. */
#ifndef GFIT_CLASSIFY_LATENT_H
#define GFIT_CLASSIFY_LATENT_H

#include "classify/score.h"

/* A class is a mixture of its examples. */
gfit_status gfit_score_by_examples(const gfit_scoring *scoring, gfit_match *rows,
                                   const gfit_context *context, gfit_error *error);

/* A class is its template. */
gfit_status gfit_score_by_templates(const gfit_scoring *scoring, gfit_match *rows,
                                    const gfit_context *context, gfit_error *error);

/* Sets probabilities in proportion to exp(score / temperature), and calls the visitor. */
void gfit_finish_row(const gfit_scoring *scoring, size_t item, gfit_match *row, double temperature);

#endif
