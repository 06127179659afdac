/* Agglomeration: merging the two groups with the strongest linkage, again and again. */
#ifndef GFIT_CLASSIFY_CLUSTER_MERGE_H
#define GFIT_CLASSIFY_CLUSTER_MERGE_H

#include "classify/cluster/partition.h"

/* Let w be the weight of the links between two groups, and u and v the sums of their glyphs'
 * degrees. Their conductance is c = w / u + w / v, from 0 to 2. */
typedef enum {
    /* c itself. It finds the gaps in the graph, and so keeps groups pure. */
    GFIT_BY_CONDUCTANCE,
    /* (c + floor) exp(k cos) / min(u, v), with the cosine between the groups' mean codes. It is for
     * merging across gaps, where links are too few to go by: small groups go first, each to the
     * one that it most resembles. */
    GFIT_BY_RESEMBLANCE,
} gfit_linkage;

/* Merges until `wanted` groups are left, at least one. If `strengths` is not null, strengths[m]
 * receives the linkage of the merge that left m groups. */
gfit_status gfit_merge_groups(const gfit_graph *graph, gfit_linkage linkage, size_t wanted,
                              gfit_partition *partition, float *strengths, gfit_error *error);

/* Renumbers the groups as the leaves of the tree that merging by resemblance would make of them. */
gfit_status gfit_order_groups(const gfit_graph *graph, gfit_partition *partition,
                              gfit_error *error);

#endif
