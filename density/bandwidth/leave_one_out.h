/* The h under which each probe is likeliest, given the samples other than itself and its twins. */
#ifndef GFIT_DENSITY_BANDWIDTH_LEAVE_ONE_OUT_H
#define GFIT_DENSITY_BANDWIDTH_LEAVE_ONE_OUT_H

#include "density/bandwidth/pairs.h"

gfit_status gfit_bandwidth_by_cv(const gfit_pairs *pairs, const gfit_context *context, double *h,
                                 gfit_error *error);

#endif
