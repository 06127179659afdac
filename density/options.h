/* From options to a density of no samples, with its group and its estimator. */
#ifndef GFIT_DENSITY_OPTIONS_H
#define GFIT_DENSITY_OPTIONS_H

#include "density/estimator/estimator.h"

/* Checks the options against the width. What is made in *empty holds nothing to free. */
gfit_status gfit_density_init(gfit_density *empty, const gfit_density_options *options,
                              size_t width, gfit_error *error);
/* The same, on the heap. */
gfit_status gfit_density_new(const gfit_density_options *options, size_t width, gfit_density **out,
                             gfit_error *error);
/* Returns `status`, having freed *out and made it null if that is a failure. */
gfit_status gfit_density_hand_over(gfit_status status, gfit_density **out);

/* Refuses an h for which the density's kernel is not defined. */
gfit_status gfit_density_check_bandwidth(const gfit_density *density, double h, gfit_error *error);

/* Names the first sample that the density does not take, counting from 1. */
gfit_status gfit_density_check_samples(const gfit_density *density, const double *samples,
                                       size_t count, gfit_error *error);

#endif
