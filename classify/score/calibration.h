/* Measuring how well the members of a model's classes match it, with no negative examples. */
#ifndef GFIT_CLASSIFY_SCORE_CALIBRATION_H
#define GFIT_CLASSIFY_SCORE_CALIBRATION_H

#include "classify/model/model.h"

/* Enough to place the 5% quantile to within a point. */
enum { GFIT_MAX_PROBES = 600 };

/* Replaces the model's calibration, from a sample of its own examples, each left out in turn. */
gfit_status gfit_calibrate(gfit_model *model, const gfit_context *context, gfit_error *error);

/* The same from up to GFIT_MAX_PROBES given glyphs, whose positions are their classes' numbers. It
 * is for a model whose examples are not independent samples of their classes. A probe whose pixels
 * are those of gfit_model_example is left out of the model while it is scored. */
gfit_status gfit_calibrate_on(gfit_model *model, const gfit_member *probes, size_t count,
                              const gfit_context *context, gfit_error *error);

/* For a model that extends `old`: whether a class has outgrown what was measured of it. */
bool gfit_needs_calibrating(const gfit_model *model, const gfit_model *old);

/* Gives the other classes their old offsets, and keeps the old surpluses if they are more. */
gfit_status gfit_inherit_calibration(gfit_model *model, const gfit_model *old, gfit_error *error);

#endif
