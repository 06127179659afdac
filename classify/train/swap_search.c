#include "classify/train/swap_search.h"

#include "classify/index/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_PROBES = 3000, /* they measure an accuracy to a third of a per cent */
    MAX_PASSES = 8,    /* over all the clusters; a bound on the time, for the last few changes */
};

/* A candidate whose guessed cost is this much worse than the best's is not aligned. It is generous,
 * because the best candidate may not be chosen. */
#define PRUNING_MARGIN 12.0

/* A training glyph on which the candidates are tried. */
typedef struct {
    size_t example, class_index;
    double own, all; /* the likelihoods that the chosen of its class, and all the chosen, give it */
} probe;

typedef struct {
    gfit_candidate *candidates;
    size_t count, probe_count;
    gfit_index index; /* of the candidates */
    probe probes[MAX_PROBES];
    gfit_member glyphs[MAX_PROBES];
    float likelihood[GFIT_MAX_CANDIDATES][MAX_PROBES]; /* each probe has its own unit */
} swapping;

static void score_candidates(void *shared, size_t j, const gfit_query *query, int thread) {
    (void)thread;
    swapping *a = shared;
    const bool is_candidate =
        a->candidates[query->shortlist[0].example].example == a->probes[j].example;
    const double best_guess = gfit_neighbour_guess(&a->index, query->shortlist[is_candidate]);
    double costs[GFIT_MAX_CANDIDATES], least = INFINITY;
    for (size_t k = 0; k < a->count; k++) {
        const gfit_neighbour neighbour = gfit_upright_neighbour(&a->index, query, k);
        const double guess = gfit_neighbour_guess(&a->index, neighbour);
        gfit_affine unused;
        const bool aligned = a->candidates[k].example != a->probes[j].example &&
                             guess <= best_guess + PRUNING_MARGIN;
        costs[k] = aligned ? gfit_neighbour_cost(&a->index, query, neighbour, &unused) : INFINITY;
        least = fmin(least, costs[k]);
    }
    for (size_t k = 0; k < a->count; k++)
        a->likelihood[k][j] = isinf(costs[k]) ? 0 : (float)exp(least - costs[k]);
}

static void sum_chosen(swapping *a) {
    for (size_t j = 0; j < a->probe_count; j++) a->probes[j].own = a->probes[j].all = 0;
    for (size_t k = 0; k < a->count; k++)
        for (size_t j = 0; j < a->probe_count && a->candidates[k].chosen; j++) {
            a->probes[j].all += a->likelihood[k][j];
            if (a->probes[j].class_index == a->candidates[k].class_index)
                a->probes[j].own += a->likelihood[k][j];
        }
}

/* The probes' total probability of their own class, if candidate k joined the chosen. */
static double objective(const swapping *a, size_t k) {
    double sum = 0;
    for (size_t j = 0; j < a->probe_count; j++) {
        const probe *by = &a->probes[j];
        const double added = a->likelihood[k][j];
        const double own = by->own + (by->class_index == a->candidates[k].class_index ? added : 0);
        if (own > 0) sum += own / (by->all + added);
    }
    return sum;
}

/* Returns whether another of candidates `first` to `end`, one cluster's, is now chosen. */
static bool swap_best(swapping *a, size_t first, size_t end) {
    size_t current = first;
    while (!a->candidates[current].chosen) current++;
    a->candidates[current].chosen = false;
    sum_chosen(a);
    size_t best_candidate = current;
    double best = objective(a, current);
    for (size_t k = first; k < end; k++) {
        const double value = objective(a, k);
        if (value > best) {
            best = value;
            best_candidate = k;
        }
    }
    a->candidates[best_candidate].chosen = true;
    return best_candidate != current;
}

static void swap_until_settled(swapping *a) {
    bool changed = true;
    for (int pass = 0; pass < MAX_PASSES && changed; pass++) {
        changed = false;
        for (size_t first = 0, end = 0; first < a->count; first = end) {
            while (end < a->count && a->candidates[end].cluster == a->candidates[first].cluster)
                end++;
            changed |= swap_best(a, first, end);
        }
    }
}

gfit_status gfit_swap_search(const gfit_index *all, const gfit_member *members,
                             gfit_candidate *candidates, size_t count, const gfit_context *context,
                             gfit_error *error) {
    swapping *a = calloc(1, sizeof *a);
    if (!a) return gfit_fail_memory(error);
    a->candidates = candidates;
    a->count = count;
    a->probe_count = gfit_min(MAX_PROBES, all->count);
    for (size_t j = 0, c = 0; j < a->probe_count; j++) {
        const size_t example = gfit_evenly(j, a->probe_count, all->count);
        while (all->class_start[c + 1] <= example) c++;
        a->probes[j] = (probe){.example = example, .class_index = c};
        a->glyphs[j] = members[example];
    }
    gfit_member listed[GFIT_MAX_CANDIDATES];
    for (size_t k = 0; k < count; k++) listed[k] = members[candidates[k].example];

    const gfit_search search = {&a->index,        a->glyphs, a->probe_count, "choosing examples",
                                score_candidates, a,         false};
    gfit_status status =
        gfit_index_build(listed, count, (gfit_glyph_array){0}, context, &a->index, error);
    if (status == GFIT_OK) status = gfit_search_run(&search, context, error);
    if (status == GFIT_OK) swap_until_settled(a);
    gfit_index_free(&a->index);
    free(a);
    return status;
}
