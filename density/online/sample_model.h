/* What the online estimator keeps of its samples (Kristan, Leonardis and Skocaj, 2011): a mixture
 * whose components each have a detailed model of two parts.
 *
 * A component is the merger of its parts, so only they are kept: records 2i and 2i + 1. A new
 * sample is a first part with its weight and no covariance, and a second part of weight 0. */
#ifndef GFIT_DENSITY_ONLINE_SAMPLE_MODEL_H
#define GFIT_DENSITY_ONLINE_SAMPLE_MODEL_H

#include "density/numeric/mixture.h"

/* First multiplies the weight of what is there by `forget`. */
gfit_status gfit_sample_model_add(gfit_mixture *parts, const double *sample, double weight,
                                  double forget, gfit_error *error);

/* Fills `components`, which has the same dimension. */
gfit_status gfit_sample_model_components(const gfit_mixture *parts, gfit_mixture *components,
                                         gfit_error *error);

/* Replaces by its parts each component that stands for them badly (revitalisation), and then
 * merges whatever looks like one Gaussian when smoothed by `bandwidth`. */
gfit_status gfit_sample_model_compress(gfit_mixture *parts, const double *bandwidth,
                                       gfit_error *error);

#endif
