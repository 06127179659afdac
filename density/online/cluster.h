/* Judging whether a cluster of Gaussians can stand as one, and splitting one that cannot. Both look
 * at the components as smoothed by the bandwidth, so neither depends on the columns' units. */
#ifndef GFIT_DENSITY_ONLINE_CLUSTER_H
#define GFIT_DENSITY_ONLINE_CLUSTER_H

#include "density/numeric/mixture.h"

typedef struct {
    const double *bandwidth; /* borrowed */
    double *precision;       /* its inverse */
    double *inverses;        /* two matrices */
    gfit_mixture members, centres;
} gfit_cluster_workspace;

/* Room to judge clusters of up to `largest` members. Free *work even after a failure. */
gfit_status gfit_cluster_workspace_init(gfit_cluster_workspace *work, size_t dimension,
                                        const double *bandwidth, size_t largest, gfit_error *error);
void gfit_cluster_workspace_free(gfit_cluster_workspace *work);

/* The squared Hellinger distance between the cluster and its merged Gaussian, each of weight 1.
 * Once it is known to pass `enough`, the rest of it is left out. */
double gfit_cluster_hellinger2(gfit_component_set cluster, gfit_cluster_workspace *work,
                               double enough);

/* Reorders two or more members into two groups, neither empty, and returns the first one's size. */
size_t gfit_cluster_split(gfit_component_set cluster, gfit_cluster_workspace *work);

/* Two halves along the main axis, which merge back into `whole`. */
void gfit_component_halve(gfit_mixture_component whole, const gfit_cluster_workspace *work,
                          const gfit_mixture_component halves[2]);

#endif
