/* From scores to probabilities: which class a glyph is of, and whether it is of that class at all.
 */
#ifndef GFIT_CLASSIFY_SCORE_PROBABILITY_H
#define GFIT_CLASSIFY_SCORE_PROBABILITY_H

#include "classify/model/model.h"

/* Sums over examples are divided by this power of the usual class size. That changes no answer, and
 * keeps a good match's score near 20 in a model of any size. */
#define GFIT_SCALE_EXPONENT 0.6

/* The first of those with the highest score. */
const gfit_match *gfit_best_match(const gfit_match *row, size_t classes);

/* Sets the probabilities of a row of matches in proportion to exp(score / temperature). */
void gfit_softmax(gfit_match *row, size_t classes, double temperature);

/* The rest is for factored scores by the examples. */

/* Sets the probabilities of a row of one match a class, in any order. */
void gfit_set_probabilities(const gfit_model *model, gfit_match *row);

/* The median score of a class's members if it had `examples` examples, before calibration. */
double gfit_prior_score(const gfit_index *index, size_t class_index, size_t examples);
/* The same for the class as it is, after calibration. */
double gfit_typical_score(const gfit_model *model, size_t class_index);

/* The share of the class's members that are expected to score below this match. */
double gfit_familiarity(const gfit_model *model, const gfit_match *match);

#endif
