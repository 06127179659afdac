/* The plug-in bandwidth, which minimises the asymptotic integrated squared error (Kristan,
 * Leonardis and Skocaj, 2011). Everything is in whitened coordinates, where their F is I. */
#ifndef GFIT_DENSITY_BANDWIDTH_PLUGIN_H
#define GFIT_DENSITY_BANDWIDTH_PLUGIN_H

#include "density/bandwidth/pairs.h"
#include "density/numeric/mixture.h"

/* R(p, I, g I), their supplement's equation 19: the integral of the mixture's Laplacian times that
 * of the mixture smoothed by g I. `scratch` holds two matrices. */
double gfit_plugin_roughness(const gfit_mixture *mixture, double g, double *scratch);

/* h, for a mixture of covariance I and total weight 1 that stands for `samples` samples. If
 * `rough`, the time is linear in the number of components, and not square. */
double gfit_plugin_bandwidth(const gfit_mixture *mixture, double samples, bool rough,
                             double *scratch);

/* h, for bare samples. */
gfit_status gfit_bandwidth_by_plugin(const gfit_pairs *pairs, const gfit_context *context,
                                     double *h, gfit_error *error);

#endif
