/* The latent image of a congealed model. It is described by its edges, as a posed glyph is, and
 * each value of that descriptor varies on its own about the mean of the stack. */
#ifndef GFIT_CLASSIFY_SCORE_APPEARANCE_H
#define GFIT_CLASSIFY_SCORE_APPEARANCE_H

#include "classify/index/index.h"

typedef struct {
    float mean[GFIT_DESCRIPTOR_SIZE], variance[GFIT_DESCRIPTOR_SIZE];
} gfit_appearance;

/* A small stack cannot show how it varies, so it borrows that: for each range of a value in one
 * glyph, by how much another glyph of its class exceeds it, and the variance of that. */
enum { GFIT_VARIANCE_LEVELS = 12 };
typedef struct {
    float bias[GFIT_VARIANCE_LEVELS], variance[GFIT_VARIANCE_LEVELS];
} gfit_variation;

/* Sets *out to new memory, or leaves it null if no class of the lender has two examples. */
gfit_status gfit_lend_variation(const gfit_index *lender, gfit_variation **out, gfit_error *error);

/* Makes an appearance for each class of the index, which has one of `templates`. `borrowed` may be
 * null. Free *out even after a failure. */
gfit_status gfit_learn_appearances(const gfit_index *index, const uint8_t *templates,
                                   const gfit_variation *borrowed, const gfit_context *context,
                                   gfit_appearance **out, gfit_error *error);

/* Whether values from a file could be the means and variances of either. */
bool gfit_are_moments(const float *means, const float *variances, size_t count);

/* Aligns the subject to the class's template, and returns log p(latent image | class) up to a
 * constant. */
double gfit_appearance_score(const gfit_appearance *appearance, const gfit_exemplar *template,
                             const gfit_subject *subject, gfit_affine *transform);

#endif
