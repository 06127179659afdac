/* Making a model of a training set: index it, congeal it, fit its densities and calibrate it. */
#ifndef GFIT_CLASSIFY_TRAIN_BUILD_H
#define GFIT_CLASSIFY_TRAIN_BUILD_H

#include "classify/model/model.h"
#include "classify/train/training_set.h"

/* The model keeps its own copy of each. */
typedef struct {
    const gfit_recipe *recipe;
    const gfit_weights *weights;
    const gfit_loan *loan;
    /* Null, or a model to extend. If it has templates, they are learnt beside the set. Otherwise
     * its examples are in the set, each with its number as its position. */
    const gfit_model *old;
} gfit_plan;

/* Sets *out only on success. */
gfit_status gfit_model_build(const gfit_training_set *set, gfit_plan plan,
                             const gfit_context *context, gfit_model **out, gfit_error *error);

/* The same, but with no calibration or manifest. Free *out even after a failure. */
gfit_status gfit_model_draft(const gfit_training_set *set, gfit_plan plan,
                             const gfit_context *context, gfit_model **out, gfit_error *error);

#endif
