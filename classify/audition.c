#include "classify/audition.h"

#include "classify/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_JUDGES = 3000, /* they measure an accuracy to a third of a per cent */
    MAX_PASSES = 8,    /* over all the seats; a bound on the time, for the last few changes */
};

/* A candidate whose guessed cost is this much worse than the best's is not aligned. It is generous,
 * because the best candidate may not be seated. */
#define HOPELESS 12.0

/* A judge is a training glyph. */
typedef struct {
    size_t example, class_index;
    double own, all; /* the likelihoods that the seated of its class, and all the seated, give it */
} judge;

typedef struct {
    gfit_candidate *candidates;
    size_t count, judge_count;
    gfit_gallery stage; /* of the candidates */
    judge judges[MAX_JUDGES];
    gfit_member glyphs[MAX_JUDGES];
    float likelihood[GFIT_MAX_CANDIDATES][MAX_JUDGES]; /* each judge has its own unit */
} audition;

static void hear(void *shared, size_t j, const gfit_query *query, int thread) {
    (void)thread;
    audition *a = shared;
    const bool is_candidate =
        a->candidates[query->shortlist[0].example].example == a->judges[j].example;
    const double best_guess = gfit_neighbour_guess(&a->stage, query->shortlist[is_candidate]);
    double costs[GFIT_MAX_CANDIDATES], least = INFINITY;
    for (size_t k = 0; k < a->count; k++) {
        const gfit_neighbour neighbour = gfit_upright_neighbour(&a->stage, query, k);
        const double guess = gfit_neighbour_guess(&a->stage, neighbour);
        gfit_affine unused;
        const bool heard =
            a->candidates[k].example != a->judges[j].example && guess <= best_guess + HOPELESS;
        costs[k] = heard ? gfit_neighbour_cost(&a->stage, query, neighbour, &unused) : INFINITY;
        least = fmin(least, costs[k]);
    }
    for (size_t k = 0; k < a->count; k++)
        a->likelihood[k][j] = isinf(costs[k]) ? 0 : (float)exp(least - costs[k]);
}

static void sum_seated(audition *a) {
    for (size_t j = 0; j < a->judge_count; j++) a->judges[j].own = a->judges[j].all = 0;
    for (size_t k = 0; k < a->count; k++)
        for (size_t j = 0; j < a->judge_count && a->candidates[k].seated; j++) {
            a->judges[j].all += a->likelihood[k][j];
            if (a->judges[j].class_index == a->candidates[k].class_index)
                a->judges[j].own += a->likelihood[k][j];
        }
}

/* The judges' total probability of their own class, if candidate k joined the seated. */
static double merit(const audition *a, size_t k) {
    double sum = 0;
    for (size_t j = 0; j < a->judge_count; j++) {
        const judge *by = &a->judges[j];
        const double added = a->likelihood[k][j];
        const double own = by->own + (by->class_index == a->candidates[k].class_index ? added : 0);
        if (own > 0) sum += own / (by->all + added);
    }
    return sum;
}

/* Returns whether the seat of candidates `first` to `end` changed hands. */
static bool contest(audition *a, size_t first, size_t end) {
    size_t holder = first;
    while (!a->candidates[holder].seated) holder++;
    a->candidates[holder].seated = false;
    sum_seated(a);
    size_t winner = holder;
    double best = merit(a, holder);
    for (size_t k = first; k < end; k++) {
        const double challenge = merit(a, k);
        if (challenge > best) {
            best = challenge;
            winner = k;
        }
    }
    a->candidates[winner].seated = true;
    return winner != holder;
}

static void settle_seats(audition *a) {
    bool changed = true;
    for (int pass = 0; pass < MAX_PASSES && changed; pass++) {
        changed = false;
        for (size_t first = 0, end = 0; first < a->count; first = end) {
            while (end < a->count && a->candidates[end].seat == a->candidates[first].seat) end++;
            changed |= contest(a, first, end);
        }
    }
}

gfit_status gfit_audition(const gfit_gallery *all, const gfit_member *members,
                          gfit_candidate *candidates, size_t count, const gfit_context *context,
                          gfit_error *error) {
    audition *a = calloc(1, sizeof *a);
    if (!a) return gfit_fail_memory(error);
    a->candidates = candidates;
    a->count = count;
    a->judge_count = gfit_smaller(MAX_JUDGES, all->count);
    for (size_t j = 0, c = 0; j < a->judge_count; j++) {
        const size_t example = gfit_evenly(j, a->judge_count, all->count);
        while (all->class_start[c + 1] <= example) c++;
        a->judges[j] = (judge){.example = example, .class_index = c};
        a->glyphs[j] = members[example];
    }
    gfit_member cast[GFIT_MAX_CANDIDATES];
    for (size_t k = 0; k < count; k++) cast[k] = members[candidates[k].example];

    const gfit_search search = {&a->stage, a->glyphs, a->judge_count, "choosing examples", hear, a};
    gfit_status status =
        gfit_gallery_build(cast, count, (gfit_foreigners){0}, context, &a->stage, error);
    if (status == GFIT_OK) status = gfit_search_run(&search, context, error);
    if (status == GFIT_OK) settle_seats(a);
    gfit_gallery_free(&a->stage);
    free(a);
    return status;
}
