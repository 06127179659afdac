/* Models whose classes are mixtures of congealed templates. The templates stand in the model's
 * index where examples would, so whatever searches or scores examples works on them too. */
#ifndef GFIT_CLASSIFY_MIXTURE_MIXTURE_H
#define GFIT_CLASSIFY_MIXTURE_MIXTURE_H

#include "classify/model/model.h"

/* Fills in the labels, index and moments of a model that has its recipe and its loan. It learns
 * `count` members, sorted by class, and the templates of `old` if that is not null. */
gfit_status gfit_mixture_fit(gfit_model *model, const gfit_model *old, const gfit_member *members,
                             size_t count, const gfit_context *context, gfit_error *error);

/* Says which classes have too few glyphs for their templates to hide them. */
void gfit_mixture_note_exposure(const gfit_model *model, const gfit_context *context);

#endif
