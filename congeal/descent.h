/* Affine alignment by Gauss-Newton steps on all six parameters at once. */
#ifndef GFIT_CONGEAL_DESCENT_H
#define GFIT_CONGEAL_DESCENT_H

#include "congeal/kernels.h"

typedef struct {
    const gfit_texture *moving;
    const float *target; /* a plane of unit norm */
    int side;            /* the target's */
    gfit_affine rest;    /* the sampling map that the prior favours */
    double stiffness;
    int max_steps;
    gfit_motion group;
} gfit_descent;

/* Improves the sampling map S, to lower
 *
 *     |target - moving(S) / |moving(S)| |^2 + stiffness |log(rest^-1 S)|^2
 *
 * where the logarithm is of the linear part. It never turns S so far that this is not real. */
gfit_affine gfit_descend(const gfit_descent *descent, gfit_affine sampling);

#endif
