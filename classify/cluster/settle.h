/* Correcting the borders between groups, which merging alone never moves. */
#ifndef GFIT_CLASSIFY_CLUSTER_SETTLE_H
#define GFIT_CLASSIFY_CLUSTER_SETTLE_H

#include "classify/cluster/partition.h"

/* Moves each glyph to the group in which a random walk of `steps` links from it is likeliest to
 * end. No group is left empty. */
gfit_status gfit_settle_groups(const gfit_graph *graph, int steps, gfit_partition *partition,
                               gfit_error *error);

#endif
