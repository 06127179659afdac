/* The kernel that came before the logarithm, for the one-example comparison alone.
 *
 * Miller and Chefd'hotel (2003) compare with it but do not print it. This reconstruction is
 * exp(-|T^-1 A - I|^2 / 2h) for a query T and a sample A. It is invariant but not symmetric, and
 * is left unnormalised, which shifts every class's score alike.
 */
#ifndef GFIT_EXPERIMENTS_PAPER_NO_LOG_KERNEL_H
#define GFIT_EXPERIMENTS_PAPER_NO_LOG_KERNEL_H

#include "experiments/paper/transforms.h"

/* Leave-one-out likelihood, as for the other kernels, with (2 pi h)^2 as the normaliser: the
 * kernel's integral over the entries of T^-1 A, and what C(h) tends to for small h. */
double gfit_no_log_bandwidth(gfit_transform_list samples);

/* Writes the log of the kernel's sum over the samples, for each query. */
gfit_status gfit_no_log_score(gfit_transform_list samples, double bandwidth,
                              gfit_transform_list queries, const gfit_context *context,
                              double *log_sums, gfit_error *error);

#endif
