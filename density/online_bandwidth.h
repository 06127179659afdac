/* The online estimator's bandwidth matrix: the plug-in rule, applied to its sample model. */
#ifndef GFIT_DENSITY_ONLINE_BANDWIDTH_H
#define GFIT_DENSITY_ONLINE_BANDWIDTH_H

#include "density/mixture.h"

/* Writes h S, with S the mixture's covariance and a floor in its flat directions, and the number
 * of the other directions. The weights count samples. */
gfit_status gfit_mixture_bandwidth(const gfit_mixture *mixture, double *bandwidth, size_t *rank,
                                   gfit_error *error);

#endif
