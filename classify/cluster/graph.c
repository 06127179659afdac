#include "classify/cluster/graph.h"

#include "classify/index/search.h"

#include <math.h>
#include <stdlib.h>

/* A glyph chooses the best CHOICES of the first ALIGNED of its shortlist. */
enum { CHOICES = 8, ALIGNED = 24 };
/* The weight of a choice falls by a factor e for this much more cost. */
#define COST_SCALE 2.0
/* A match that costs this much is no sign that two glyphs are of one class. */
#define STRANGER_COST (-18.0)

typedef struct {
    size_t count;
    uint32_t to[CHOICES + 1]; /* best first; the last is room to insert in */
    float cost[CHOICES + 1];
} choices;

typedef struct {
    gfit_index index;
    choices *chosen;
} choosing;

static void choose(void *shared, size_t item, const gfit_query *query, int thread) {
    (void)thread;
    const choosing *job = shared;
    choices *own = &job->chosen[item];
    for (size_t k = 0; k < query->shortlisted && k <= ALIGNED; k++) {
        if (query->shortlist[k].example == item) continue;
        gfit_affine unused;
        const float cost =
            (float)gfit_neighbour_cost(&job->index, query, query->shortlist[k], &unused);
        size_t slot = own->count;
        for (; slot > 0 && cost < own->cost[slot - 1]; slot--) {
            own->cost[slot] = own->cost[slot - 1];
            own->to[slot] = own->to[slot - 1];
        }
        own->cost[slot] = cost;
        own->to[slot] = query->shortlist[k].example;
        if (own->count < CHOICES) own->count++;
    }
}

/* The second choice weighs 1 and the first at most e, so a near copy cannot silence the rest. */
static double weight_of(const choices *own, double cost) {
    const double base = own->cost[own->count > 1];
    return exp(fmin((base - cost) / COST_SCALE, 1));
}

/* With w the weight that i gives j, and v the weight that j gives i, it is w + 2 sqrt(w v). A
 * choice that is returned thus counts six times as much as one that is not. */
static float link_weight(const choices *chosen, size_t i, size_t k) {
    const choices *own = &chosen[i], *other = &chosen[own->to[k]];
    const double weight = weight_of(own, own->cost[k]);
    for (size_t back = 0; back < other->count; back++)
        if (other->to[back] == i)
            return (float)(weight + 2 * sqrt(weight * weight_of(other, other->cost[back])));
    return (float)weight;
}

static void join(const choices *chosen, gfit_graph *graph) {
    size_t *start = graph->start;
    for (size_t i = 0; i < graph->count; i++) {
        start[i] += chosen[i].count;
        for (size_t k = 0; k < chosen[i].count; k++) start[chosen[i].to[k]]++;
    }
    for (size_t i = 0; i < graph->count; i++) start[i + 1] += start[i];
    /* Each start[i] is now the end of its links, and falls to their start as they are written. */
    for (size_t i = 0; i < graph->count; i++) {
        const choices *own = &chosen[i];
        for (size_t k = 0; k < own->count; k++) {
            const float weight = link_weight(chosen, i, k);
            graph->links[--start[i]] = (gfit_link){own->to[k], weight};
            graph->links[--start[own->to[k]]] = (gfit_link){(uint32_t)i, weight};
        }
        graph->slack[i] = (float)(2 * CHOICES * exp((own->cost[0] - STRANGER_COST) / COST_SCALE));
    }
    for (size_t i = 0; i < graph->count; i++) {
        graph->degree[i] = graph->slack[i];
        for (size_t k = start[i]; k < start[i + 1]; k++) graph->degree[i] += graph->links[k].weight;
    }
}

gfit_status gfit_graph_build(const gfit_member *glyphs, size_t count, const gfit_context *context,
                             gfit_graph *graph, gfit_error *error) {
    *graph = (gfit_graph){
        .count = count,
        .start = calloc(count + 1, sizeof *graph->start),
        .links = calloc(count * 2 * CHOICES, sizeof *graph->links),
        .slack = calloc(count, sizeof *graph->slack),
        .degree = calloc(count, sizeof *graph->degree),
    };
    choosing job = {.chosen = calloc(count, sizeof *job.chosen)};
    const gfit_search search = {.index = &job.index,
                                .glyphs = glyphs,
                                .count = count,
                                .stage = "linking",
                                .visit = choose,
                                .shared = &job};
    gfit_status status =
        graph->start && graph->links && graph->slack && graph->degree && job.chosen
            ? gfit_index_build(glyphs, count, (gfit_glyph_array){0}, context, &job.index, error)
            : gfit_fail_memory(error);
    if (status == GFIT_OK) status = gfit_search_run(&search, context, error);
    if (status == GFIT_OK) {
        join(job.chosen, graph);
        graph->codes = job.index.codes;
        job.index.codes = NULL;
    }
    gfit_index_free(&job.index);
    free(job.chosen);
    return status;
}

void gfit_graph_free(gfit_graph *graph) {
    free(graph->start);
    free(graph->links);
    free(graph->slack);
    free(graph->degree);
    free(graph->codes);
    *graph = (gfit_graph){0};
}
