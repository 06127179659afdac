/* Other elements A as seen from one, T, through T^-1 A = (L, t). Nothing here changes when both are
 * multiplied on the left. A shift counts in units of `length`. */
#ifndef GFIT_DENSITY_GROUP_ORIGIN_H
#define GFIT_DENSITY_GROUP_ORIGIN_H

#include "density/group/group.h"

typedef struct {
    const gfit_lie_group *group;
    double length;
    gfit_group_element element;
    double inverse[GFIT_MAX_ENTRIES]; /* of its linear part */
} gfit_origin;

void gfit_origin_set(gfit_origin *origin, const gfit_lie_group *group, double length,
                     const double *t);

/* |log L|^2 and |t / length|^2. Each is exactly 0 where A agrees with T. */
typedef struct {
    double linear, shift;
} gfit_distance2;

gfit_distance2 gfit_origin_distance2(const gfit_origin *origin, const double *a);

/* The coordinates of A: those of log L, and then t / length. Returns false if they are not real.
 * Unless it is null, *log_jacobian becomes the log density of the Haar measure there. */
bool gfit_origin_log(const gfit_origin *origin, const double *a, double *x, double *log_jacobian);
/* The A that has these coordinates. */
void gfit_origin_exp(const gfit_origin *origin, const double *x, size_t width, double *a);

/* The invariant kernel at T is exp(-d / 2h) / C(h), with d the sum of the two distances from A to
 * T. This draws from it; `kernel` is that of the linear group. */
void gfit_origin_draw(const gfit_origin *origin, const gfit_group_kernel *kernel, gfit_rng *rng,
                      size_t width, double *a);

/* log C(h). Unless `refined` it may be rough, but is smooth in h and quick. */
double gfit_group_log_normaliser(const gfit_lie_group *group, const gfit_group_kernel *kernel,
                                 double length, bool refined);

#endif
