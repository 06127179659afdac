/* The shortlist's vote: which class's examples, taken together, surround a glyph.
 *
 * Comparing with one example at a time cannot see that a glyph lies between two examples of a
 * class. Kernel regression on the shortlist can: it gives each neighbour the weight with which the
 * neighbours best reconstruct the glyph, and a class's vote is the sum of its weights. */
#ifndef GFIT_CLASSIFY_SCORE_VOTE_H
#define GFIT_CLASSIFY_SCORE_VOTE_H

#include "classify/index/search.h"

/* Writes a weight for each shortlisted example. They may be negative, and sum to 1. */
void gfit_vote(const gfit_index *index, const gfit_query *query, double weights[GFIT_SHORTLIST]);

#endif
