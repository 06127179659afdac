/* A model's transforms: finding them, lending them, and fitting their densities. */
#ifndef GFIT_CLASSIFY_TRANSFORMS_H
#define GFIT_CLASSIFY_TRANSFORMS_H

#include "classify/model.h"

/* Congeals each class of the model's gallery, and fills in its templates and transforms. */
gfit_status gfit_find_transforms(gfit_model *model, const gfit_context *context, gfit_error *error);

/* Then fits the classes' densities, and the shared one: to the borrowed transforms if there are
 * any, otherwise to the model's own if they are enough, otherwise to a built-in hand. */
gfit_status gfit_fit_densities(gfit_model *model, const gfit_context *context, gfit_error *error);

/* Copies what a model has to lend. Free the loan's arrays, even after a failure. */
gfit_status gfit_lend(const gfit_model *lender, const gfit_context *context, gfit_loan *loan,
                      gfit_error *error);

#endif
