/* The length that weighs a shift against a turn: a shift by it counts as much as 1 in |log L|.
 *
 * The linear part and the shift are each given the variance under which left-out samples are
 * likeliest, and the length is the root of their ratio. So it scales with the shifts' unit, and
 * does not change when the samples are multiplied on the left. */
#ifndef GFIT_DENSITY_BANDWIDTH_LENGTH_H
#define GFIT_DENSITY_BANDWIDTH_LENGTH_H

#include "base/context.h"
#include "density/group/group.h"
#include "density/numeric/samples.h"

/* Leaves *length as it is if no two shifts differ. If no two linear parts do, their variance is
 * taken to be `h`. */
gfit_status gfit_length_choose(const gfit_lie_group *group, const gfit_samples *samples, double h,
                               double *length, gfit_error *error);

#endif
