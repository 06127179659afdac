/* Calibrating a model of templates. A glyph cannot be left out of a mean that it is part of. */
#ifndef GFIT_CLASSIFY_TRAIN_HELD_OUT_H
#define GFIT_CLASSIFY_TRAIN_HELD_OUT_H

#include "classify/train/build.h"

/* `model` is the draft from `set` and `plan`. */
gfit_status gfit_calibrate_held_out(gfit_model *model, const gfit_training_set *set, gfit_plan plan,
                                    const gfit_context *context, gfit_error *error);

#endif
