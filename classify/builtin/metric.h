/* Fitting the distance between codes to how the members of a class differ. */
#ifndef GFIT_CLASSIFY_BUILTIN_METRIC_H
#define GFIT_CLASSIFY_BUILTIN_METRIC_H

#include "classify/index/index.h"

/* Changes the codebook's basis and the codes, so that a direction counts for less the more that
 * neighbours of one class differ along it. Every class has two examples or more. */
gfit_status gfit_fit_metric(gfit_index *index, const gfit_context *context, gfit_error *error);

#endif
