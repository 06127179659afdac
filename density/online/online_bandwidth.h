/* The online estimator's bandwidth matrix: the plug-in rule, applied to its sample model. */
#ifndef GFIT_DENSITY_ONLINE_ONLINE_BANDWIDTH_H
#define GFIT_DENSITY_ONLINE_ONLINE_BANDWIDTH_H

#include "density/numeric/mixture.h"

/* Writes h S, with S the mixture's covariance within modes and a floor in its flat directions, and
 * the number of the other directions. It stands for `samples` samples; their `steps` may be null.
 * A `rough` one is quicker, and serves to compress with. */
gfit_status gfit_mixture_bandwidth(const gfit_mixture *mixture, double samples, const double *steps,
                                   bool rough, double *bandwidth, size_t *rank, gfit_error *error);

#endif
