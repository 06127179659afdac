/* Coordinates in which a covariance S becomes I, over the directions in which there is any spread.
 *
 * Each column is first scaled to variance 1, so its units change nothing; a constant one keeps its
 * own. A direction with less variance than the floor is flat. */
#ifndef GFIT_DENSITY_NUMERIC_WHITENING_H
#define GFIT_DENSITY_NUMERIC_WHITENING_H

#include "base/context.h"

#define GFIT_FLAT_VARIANCE 1e-9

typedef struct {
    size_t width;
    size_t rank; /* the number of directions that are not flat */
    double *map; /* rank x width: map S map' = I */
    /* width x width, an axis a row. The first `rank` have S as the sum of their outer products,
     * and the flat ones have the floor as their variance. */
    double *axes;
} gfit_whitening;

/* Free *whitening even after a failure. */
gfit_status gfit_whitening_of(const double *covariance, size_t width, gfit_whitening *whitening,
                              gfit_error *error);
void gfit_whitening_free(gfit_whitening *whitening);

/* Writes h S, plus the floor in the flat directions. */
void gfit_whitening_bandwidth(const gfit_whitening *whitening, double h, double *bandwidth);

/* Makes a note if `rank` is less than `width`. */
void gfit_note_flat_directions(const gfit_context *context, size_t rank, size_t width);

#endif
