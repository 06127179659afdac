/* A model's transforms: finding them, lending them, and fitting their densities. */
#ifndef GFIT_CLASSIFY_TRAIN_TRANSFORMS_H
#define GFIT_CLASSIFY_TRAIN_TRANSFORMS_H

#include "classify/model/model.h"

/* Congeals each class of the model's index, and fills in its templates, transforms, moments and
 * densities. The shared density is fitted to the borrowed transforms if there are any, otherwise to
 * the model's own if they are enough, otherwise to built-in ones.
 *
 * If `old` is not null, the classes that have hardly changed keep what it has of them. `members`
 * are then those of the index, and an example of `old` has its number there as its position. */
gfit_status gfit_learn_transforms(gfit_model *model, const gfit_model *old,
                                  const gfit_member *members, const gfit_context *context,
                                  gfit_error *error);

/* Copies what a model has to lend. Free the loan's arrays, even after a failure. */
gfit_status gfit_lend(const gfit_model *lender, const gfit_context *context, gfit_loan *loan,
                      gfit_error *error);

#endif
