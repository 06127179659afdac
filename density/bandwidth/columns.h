/* What the columns of real data do to a bandwidth that is a multiple of their covariance.
 *
 * An outlier or a second mode far away would stretch it, so the covariance is taken within modes.
 * Whole numbers would shrink it to spikes, so it has a floor from each column's step: the least
 * difference between two of its values. */
#ifndef GFIT_DENSITY_BANDWIDTH_COLUMNS_H
#define GFIT_DENSITY_BANDWIDTH_COLUMNS_H

#include "base/context.h"
#include "density/numeric/mixture.h"
#include "density/numeric/samples.h"

/* Writes their covariance within modes, and each column's step: 0 if it is constant. */
gfit_status gfit_samples_spread(const gfit_samples *samples, double *covariance, double *steps,
                                gfit_error *error);

/* The same for a mixture that stands for `samples` samples. Their `steps` may be null. */
gfit_status gfit_mixture_spread(const gfit_mixture *mixture, double samples, const double *steps,
                                double *covariance, gfit_error *error);

/* The least positive one of the two; 0 if neither is positive. */
static inline double gfit_finer_step(double step, double gap) {
    return gap > 0 && (step == 0 || gap < step) ? gap : step;
}

/* Raises the diagonal of a bandwidth matrix to what `steps` call for, with a note if `context` is
 * not null. */
void gfit_columns_floor(double *bandwidth, const double *steps, size_t width, double samples,
                        const gfit_context *context);

#endif
