#include "classify/cluster/settle.h"

#include <stdlib.h>
#include <string.h>

/* Only a glyph's likeliest few groups are followed, so the time does not depend on their number. */
enum { FOLLOWED = 3 };

/* Where a walk ends, likeliest first. Places that are not used have a chance of 0. */
typedef struct {
    struct {
        uint32_t group;
        float chance;
    } at[FOLLOWED];
} ends;

static void offer(ends *own, uint32_t group, float chance) {
    for (int slot = FOLLOWED - 1; slot >= 0 && chance > own->at[slot].chance; slot--) {
        if (slot + 1 < FOLLOWED) own->at[slot + 1] = own->at[slot];
        own->at[slot].group = group;
        own->at[slot].chance = chance;
    }
}

/* The ends of walks from glyph i that are one link longer than those `before`. A walk that takes
 * the slack stays where it is. `sums` holds a zero for each group, and is left so. */
static ends extend(const gfit_graph *graph, size_t i, const ends *before, float *sums) {
    const gfit_link stay = {(uint32_t)i, graph->slack[i]};
    const float degree = graph->degree[i];
    const size_t last = graph->start[i + 1];
    ends own = {0};
    for (size_t k = graph->start[i]; k <= last; k++) {
        const gfit_link link = k < last ? graph->links[k] : stay;
        for (int e = 0; e < FOLLOWED; e++)
            sums[before[link.to].at[e].group] += link.weight * before[link.to].at[e].chance;
    }
    for (size_t k = graph->start[i]; k <= last; k++)
        for (int e = 0; e < FOLLOWED; e++) {
            const uint32_t group = before[k < last ? graph->links[k].to : i].at[e].group;
            offer(&own, group, sums[group] / degree);
            sums[group] = 0;
        }
    return own;
}

gfit_status gfit_settle_groups(const gfit_graph *graph, int steps, gfit_partition *partition,
                               gfit_error *error) {
    const size_t count = graph->count;
    ends *before = calloc(count, sizeof *before), *after = calloc(count, sizeof *after);
    float *sums = calloc(partition->count, sizeof *sums);
    size_t *sizes = calloc(partition->count, sizeof *sizes);
    const gfit_status status = before && after && sums && sizes ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        for (size_t i = 0; i < count; i++) {
            offer(&before[i], partition->group[i], 1);
            sizes[partition->group[i]]++;
        }
        for (int step = 0; step < steps; step++) {
            for (size_t i = 0; i < count; i++) after[i] = extend(graph, i, before, sums);
            memcpy(before, after, count * sizeof *before);
        }
        for (size_t i = 0; i < count; i++) {
            if (sizes[partition->group[i]] == 1) continue;
            sizes[partition->group[i]]--;
            partition->group[i] = before[i].at[0].group;
            sizes[partition->group[i]]++;
        }
    }
    free(before);
    free(after);
    free(sums);
    free(sizes);
    return status;
}
