/* Choosing h for a kernel exp(-d / 2h) / C(h), by either rule and within the limits. */
#ifndef GFIT_DENSITY_BANDWIDTH_BANDWIDTH_H
#define GFIT_DENSITY_BANDWIDTH_BANDWIDTH_H

#include "density/bandwidth/pairs.h"

#include <glyphfit/density.h>

/* For when there is nothing to choose from. Congealed letters have a mean |log T|^2 of 4 times
 * this. */
#define GFIT_DEFAULT_BANDWIDTH 0.036

/* There must be two samples that differ. Makes a note if h is at its floor or ceiling. */
gfit_status gfit_bandwidth_choose(const gfit_pairs *pairs, gfit_bandwidth_rule rule,
                                  const gfit_context *context, double *h, gfit_error *error);

#endif
