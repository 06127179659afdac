#include "classify/cluster/partition.h"

#include "base/arithmetic.h"
#include "classify/cluster/merge.h"
#include "classify/cluster/settle.h"

#include <math.h>
#include <stdlib.h>

/* Groups of s glyphs are apart if their conductance is below GAP + SMALL_GAP / sqrt s. Small ones
 * have too few members to fill each other's choices, and so are never as well separated. */
#define GAP       0.02
#define SMALL_GAP 0.5
/* So many times more groups are made than seem apart, for a person merges more easily than splits.
 * But groups with more than SURE of conductance are always merged. */
#define CAUTION 1.75
#define SURE    0.5

/* The borders settle each time that merging has left this share of the groups. */
#define STAGE 0.6
/* They settle by a walk of this many links for each doubling of the groups' mean size. */
#define STEPS_PER_DOUBLING 0.4

static void separate(const gfit_graph *graph, gfit_partition *partition) {
    partition->count = graph->count;
    for (uint32_t i = 0; i < graph->count; i++) partition->group[i] = i;
}

/* The fewest groups that can be reached without crossing a gap, and by sure merges alone. */
static gfit_status find_gaps(const gfit_graph *graph, gfit_partition *partition, size_t *apart,
                             size_t *unsure, gfit_error *error) {
    float *strengths = calloc(graph->count, sizeof *strengths);
    if (!strengths) return gfit_fail_memory(error);
    separate(graph, partition);
    const gfit_status status =
        gfit_merge_groups(graph, GFIT_BY_CONDUCTANCE, 1, partition, strengths, error);
    *apart = *unsure = graph->count;
    float weakest = INFINITY;
    for (size_t m = graph->count - 1; m > 0; m--) {
        weakest = fminf(weakest, strengths[m]);
        if (weakest >= SURE) *unsure = m;
        if (weakest >= GAP + SMALL_GAP * sqrt((double)m / (double)graph->count)) *apart = m;
    }
    free(strengths);
    return status;
}

static gfit_status reduce(const gfit_graph *graph, gfit_linkage linkage, size_t wanted,
                          const gfit_context *context, gfit_partition *partition,
                          gfit_error *error) {
    while (partition->count > wanted) {
        const size_t next = gfit_max(wanted, (size_t)(STAGE * (double)partition->count));
        GFIT_TRY(gfit_progress(context, "grouping", graph->count - next, graph->count, error));
        GFIT_TRY(gfit_merge_groups(graph, linkage, next, partition, NULL, error));
        const int steps = (int)(STEPS_PER_DOUBLING * log2((double)graph->count / (double)next));
        GFIT_TRY(gfit_settle_groups(graph, steps, partition, error));
    }
    return GFIT_OK;
}

gfit_status gfit_partition_graph(const gfit_graph *graph, size_t wanted,
                                 const gfit_context *context, gfit_partition *partition,
                                 gfit_error *error) {
    size_t apart = 0, unsure = 0;
    GFIT_TRY(find_gaps(graph, partition, &apart, &unsure, error));
    const size_t pure = gfit_min(unsure, (size_t)(CAUTION * (double)apart));
    if (wanted == 0) wanted = pure;
    separate(graph, partition);
    GFIT_TRY(reduce(graph, GFIT_BY_CONDUCTANCE, gfit_max(wanted, pure), context, partition, error));
    return reduce(graph, GFIT_BY_RESEMBLANCE, wanted, context, partition, error);
}
