/* Dividing a graph's glyphs into groups. */
#ifndef GFIT_CLASSIFY_CLUSTER_PARTITION_H
#define GFIT_CLASSIFY_CLUSTER_PARTITION_H

#include "classify/cluster/graph.h"

typedef struct {
    size_t count;    /* of groups, none of which is empty */
    uint32_t *group; /* of each glyph; the caller's array */
} gfit_partition;

/* Makes `wanted` groups, at most as many as there are glyphs. With 0 it chooses their number. */
gfit_status gfit_partition_graph(const gfit_graph *graph, size_t wanted,
                                 const gfit_context *context, gfit_partition *partition,
                                 gfit_error *error);

#endif
