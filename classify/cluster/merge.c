/* Each group remembers its best partner, and a tournament finds the best of those pairs. A merge
 * changes only the linkages of the merged group, which looks again at once. Any other group looks
 * again when it wins and finds that its partner has changed. */
#include "classify/cluster/merge.h"

#include <math.h>
#include <stdlib.h>

/* The floor and the k of GFIT_BY_RESEMBLANCE. */
#define CONDUCTANCE_FLOOR 0.01F
#define COSINE_WEIGHT     4.0F

#define END UINT32_MAX

typedef struct {
    gfit_link link; /* to a group, or to one that has since been merged into it */
    uint32_t next;
} edge;

typedef struct {
    uint32_t parent; /* itself, until it is merged into another */
    uint32_t first_edge;
    uint32_t next_leaf, last_leaf; /* the list of the original groups that it is made of */
    uint32_t partner;
    size_t changed, looked; /* how many merges had been made when it last grew, and last looked */
    float strength;         /* of its linkage to the partner; negative once it is merged */
    float volume;
    float code[GFIT_CODE_SIZE], norm; /* the sum of its glyphs' codes, and its length */
} group;

typedef struct {
    gfit_linkage linkage;
    size_t count, merges;
    group *groups;
    edge *edges;
    uint32_t *edge_to; /* while a group looks, its edge to each other one; otherwise END */
    uint32_t *winners; /* node k is the better of nodes 2k and 2k + 1; group g is node count + g */
} merging;

static uint32_t root_of(group *groups, uint32_t g) {
    while (groups[g].parent != g) g = groups[g].parent = groups[groups[g].parent].parent;
    return g;
}

static void set_strength(const merging *m, uint32_t g, float strength) {
    m->groups[g].strength = strength;
    for (size_t node = (m->count + g) / 2; node > 0; node /= 2) {
        const uint32_t left = m->winners[2 * node], right = m->winners[2 * node + 1];
        m->winners[node] = m->groups[right].strength > m->groups[left].strength ? right : left;
    }
}

static float linkage_of(const merging *m, const group *a, const group *b, float weight) {
    const float conductance = weight / a->volume + weight / b->volume;
    if (m->linkage == GFIT_BY_CONDUCTANCE) return conductance;
    const float cosine = gfit_code_product(a->code, b->code) / (a->norm * b->norm);
    return (conductance + CONDUCTANCE_FLOOR) * expf(COSINE_WEIGHT * cosine) /
           fminf(a->volume, b->volume);
}

/* Leaves the group with one edge to each of its neighbours, and enters them in `edge_to`. */
static void gather_edges(const merging *m, uint32_t g) {
    for (uint32_t *at = &m->groups[g].first_edge; *at != END;) {
        edge *e = &m->edges[*at];
        const uint32_t to = e->link.to = root_of(m->groups, e->link.to);
        if (to != g && m->edge_to[to] == END) {
            m->edge_to[to] = *at;
            at = &e->next;
            continue;
        }
        if (to != g) m->edges[m->edge_to[to]].link.weight += e->link.weight;
        *at = e->next;
    }
}

static void consider(const merging *m, group *own, uint32_t other) {
    const uint32_t e = m->edge_to[other];
    const float strength =
        linkage_of(m, own, &m->groups[other], e == END ? 0 : m->edges[e].link.weight);
    if (strength <= own->strength) return;
    own->strength = strength;
    own->partner = other;
}

static void find_partner(const merging *m, uint32_t g) {
    group *own = &m->groups[g];
    gather_edges(m, g);
    own->strength = -1;
    own->looked = m->merges;
    if (m->linkage == GFIT_BY_RESEMBLANCE || own->first_edge == END)
        for (uint32_t other = 0; other < m->count; other++)
            if (other != g && m->groups[other].parent == other) consider(m, own, other);
    for (uint32_t e = own->first_edge; e != END; e = m->edges[e].next) {
        consider(m, own, m->edges[e].link.to);
        m->edge_to[m->edges[e].link.to] = END;
    }
    set_strength(m, g, own->strength);
}

static void add_code(group *own, const float *code) {
    for (int k = 0; k < GFIT_CODE_SIZE; k++) own->code[k] += code[k];
    own->norm = sqrtf(gfit_code_product(own->code, own->code) + GFIT_DISTANCE_FLOOR);
}

static void absorb(merging *m, uint32_t g, uint32_t other) {
    group *own = &m->groups[g], *gone = &m->groups[other];
    uint32_t *end = &own->first_edge;
    while (*end != END) end = &m->edges[*end].next;
    *end = gone->first_edge;
    m->groups[own->last_leaf].next_leaf = other;
    own->last_leaf = gone->last_leaf;
    own->volume += gone->volume;
    add_code(own, gone->code);
    gone->parent = g;
    own->changed = gone->changed = ++m->merges;
    set_strength(m, other, -1);
    find_partner(m, g);
}

/* Returns the strength of the merge that it made. */
static float merge_best(merging *m) {
    for (;;) {
        const uint32_t g = m->winners[1];
        const group best = m->groups[g];
        if (m->groups[best.partner].changed <= best.looked) {
            absorb(m, g < best.partner ? g : best.partner, g < best.partner ? best.partner : g);
            return best.strength;
        }
        find_partner(m, g);
    }
}

/* Finish it even after a failure. */
static gfit_status start(merging *m, const gfit_graph *graph, const gfit_partition *partition,
                         gfit_error *error) {
    m->count = partition->count;
    m->groups = calloc(m->count, sizeof *m->groups);
    m->edges = calloc(graph->start[graph->count] + 1, sizeof *m->edges);
    m->edge_to = calloc(m->count, sizeof *m->edge_to);
    m->winners = calloc(2 * m->count, sizeof *m->winners);
    if (!m->groups || !m->edges || !m->edge_to || !m->winners) return gfit_fail_memory(error);
    for (uint32_t g = 0; g < m->count; g++) {
        m->groups[g] = (group){.parent = g, .first_edge = END, .next_leaf = END, .last_leaf = g};
        m->edge_to[g] = END;
        m->winners[m->count + g] = g;
    }
    for (size_t i = 0; i < graph->count; i++) {
        group *own = &m->groups[partition->group[i]];
        own->volume += graph->degree[i];
        add_code(own, graph->codes + i * GFIT_CODE_SIZE);
        for (size_t k = graph->start[i]; k < graph->start[i + 1]; k++) {
            const gfit_link link = graph->links[k];
            m->edges[k] = (edge){{partition->group[link.to], link.weight}, own->first_edge};
            own->first_edge = (uint32_t)k;
        }
    }
    for (uint32_t g = 0; g < m->count; g++) find_partner(m, g);
    return GFIT_OK;
}

static void finish(merging *m) {
    free(m->groups);
    free(m->edges);
    free(m->edge_to);
    free(m->winners);
}

gfit_status gfit_merge_groups(const gfit_graph *graph, gfit_linkage linkage, size_t wanted,
                              gfit_partition *partition, float *strengths, gfit_error *error) {
    merging m = {.linkage = linkage};
    const gfit_status status = start(&m, graph, partition, error);
    if (status == GFIT_OK) {
        while (partition->count > wanted) {
            const float strength = merge_best(&m);
            partition->count--;
            if (strengths) strengths[partition->count] = strength;
        }
        uint32_t *numbers = m.edge_to;
        for (uint32_t g = 0, next = 0; g < m.count; g++)
            if (m.groups[g].parent == g) numbers[g] = next++;
        for (size_t i = 0; i < graph->count; i++)
            partition->group[i] = numbers[root_of(m.groups, partition->group[i])];
    }
    finish(&m);
    return status;
}

gfit_status gfit_order_groups(const gfit_graph *graph, gfit_partition *partition,
                              gfit_error *error) {
    merging m = {.linkage = GFIT_BY_RESEMBLANCE};
    const gfit_status status = start(&m, graph, partition, error);
    if (status == GFIT_OK) {
        while (m.merges + 1 < m.count) merge_best(&m);
        uint32_t *numbers = m.edge_to;
        for (uint32_t g = 0, next = 0; g != END; g = m.groups[g].next_leaf) numbers[g] = next++;
        for (size_t i = 0; i < graph->count; i++)
            partition->group[i] = numbers[partition->group[i]];
    }
    finish(&m);
    return status;
}
