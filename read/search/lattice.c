/* The forward-backward and Viterbi algorithms. A state is a node, and how many of the constraint's
 * symbols have been spelt on the way to it. An arc spells the next one, or passes, or may do
 * either. */
#include "read/search/lattice.h"

#include "base/grow.h"
#include "density/numeric/log_sum.h"
#include "read/search/alphabet.h"

#include <stdlib.h>

bool gfit_lattice_append(gfit_lattice *lattice, gfit_arc arc) {
    gfit_arc *arcs = gfit_grow(lattice->arcs, &lattice->capacity, lattice->count + 1, sizeof arc);
    if (!arcs) return false;
    lattice->arcs = arcs;
    arcs[lattice->count++] = arc;
    return true;
}

/* Whether the arc can add `step`, which is 0 or 1, to `spelt` symbols. */
static bool can_take(const gfit_constraint *constraint, const gfit_arc *arc, size_t spelt,
                     size_t step) {
    if (step)
        return spelt < constraint->most && !arc->silent &&
               (!constraint->text || constraint->text[spelt] == arc->symbol);
    if (!constraint->text) return arc->silent || constraint->most == 0;
    if (constraint->open_end && spelt == constraint->most) return arc->symbol < GFIT_FIRST_CLASS;
    return arc->silent || (constraint->more_signs && gfit_is_sign(arc->symbol)) ||
           (constraint->more_unknowns && arc->symbol == GFIT_SYMBOL_UNKNOWN);
}

static double log_add(double a, double b) {
    const double high = a > b ? a : b, gap = -fabs(a - b);
    return gap > -GFIT_NEGLIGIBLE_LOG ? high + log1p(exp(gap)) : high;
}

/* A table of -inf, with a row of states for each node. */
static double *new_table(const gfit_lattice *lattice, size_t states) {
    const size_t count = (size_t)lattice->nodes * states;
    double *table = malloc(count * sizeof *table);
    for (size_t i = 0; i < count && table; i++) table[i] = -INFINITY;
    return table;
}

static void go_forward(const gfit_lattice *lattice, const gfit_constraint *constraint,
                       double *forward) {
    const size_t states = constraint->most + 1;
    forward[0] = 0;
    for (const gfit_arc *arc = lattice->arcs; arc < lattice->arcs + lattice->count; arc++) {
        const double *from = forward + arc->from * states;
        double *to = forward + arc->to * states;
        for (size_t spelt = 0; spelt < states; spelt++)
            for (size_t step = 0; step < 2 && from[spelt] > -INFINITY; step++)
                if (can_take(constraint, arc, spelt, step))
                    to[spelt + step] = log_add(to[spelt + step], from[spelt] + arc->weight);
    }
}

static void go_backward(gfit_lattice *lattice, const gfit_constraint *constraint,
                        const double *forward, double *backward, double log_total) {
    const size_t states = constraint->most + 1;
    for (size_t i = lattice->count; i-- > 0;) {
        gfit_arc *arc = &lattice->arcs[i];
        const double *before = forward + arc->from * states, *to = backward + arc->to * states;
        double *from = backward + arc->from * states, posterior = 0;
        for (size_t spelt = 0; spelt < states; spelt++)
            for (size_t step = 0; step < 2 && before[spelt] > -INFINITY; step++) {
                if (!can_take(constraint, arc, spelt, step)) continue;
                const double rest = arc->weight + to[spelt + step];
                const double share = before[spelt] + rest - log_total;
                if (!(share > -GFIT_NEGLIGIBLE_LOG)) continue;
                from[spelt] = log_add(from[spelt], rest);
                posterior += exp(share);
            }
        arc->posterior = (float)posterior;
    }
}

bool gfit_sum_paths(gfit_lattice *lattice, const gfit_constraint *constraint, double *log_total) {
    const size_t states = constraint->most + 1, last = (size_t)(lattice->nodes - 1) * states;
    double *forward = new_table(lattice, states), *backward = new_table(lattice, states);
    const bool allocated = forward && backward;
    if (allocated) {
        go_forward(lattice, constraint, forward);
        *log_total = -INFINITY;
        for (size_t spelt = constraint->least; spelt < states; spelt++) {
            *log_total = log_add(*log_total, forward[last + spelt]);
            backward[last + spelt] = 0;
        }
        go_backward(lattice, constraint, forward, backward, *log_total);
    }
    free(forward);
    free(backward);
    return allocated;
}

/* `came_by` gets twice the index of the last arc of each state's best path, plus its step. */
static void find_best(const gfit_lattice *lattice, const gfit_constraint *constraint, double *best,
                      size_t *came_by) {
    const size_t states = constraint->most + 1;
    best[0] = 0;
    for (size_t i = 0; i < lattice->count; i++) {
        const gfit_arc *arc = &lattice->arcs[i];
        for (size_t spelt = 0; spelt < states; spelt++) {
            const double weight = best[arc->from * states + spelt] + arc->weight;
            for (size_t step = 0; step < 2 && weight > -INFINITY; step++) {
                const size_t state = arc->to * states + spelt + step;
                if (!can_take(constraint, arc, spelt, step) || weight <= best[state]) continue;
                best[state] = weight;
                came_by[state] = 2 * i + step;
            }
        }
    }
}

static void trace_back(const gfit_lattice *lattice, size_t states, const size_t *came_by,
                       size_t end, gfit_path *path) {
    for (int pass = 0; pass < 2; pass++) { /* the first only counts */
        size_t left = path->count;
        for (size_t state = end; state >= states;) {
            const size_t arc = came_by[state] / 2, step = came_by[state] % 2;
            state = lattice->arcs[arc].from * states + state % states - step;
            if (pass == 0) {
                path->count++;
            } else {
                path->arcs[--left] = arc;
                path->spelling[left] = step;
            }
        }
    }
}

bool gfit_best_path(const gfit_lattice *lattice, const gfit_constraint *constraint,
                    gfit_path *path) {
    const size_t nodes = (size_t)lattice->nodes, states = constraint->most + 1;
    *path = (gfit_path){malloc(nodes * sizeof *path->arcs), 0, malloc(nodes * sizeof(bool))};
    double *best = new_table(lattice, states);
    size_t *came_by = calloc(nodes * states, sizeof *came_by);
    const bool allocated = path->arcs && path->spelling && best && came_by;
    if (allocated) {
        find_best(lattice, constraint, best, came_by);
        size_t end = (nodes - 1) * states + constraint->least;
        for (size_t state = end; state < nodes * states; state++)
            if (best[state] > best[end]) end = state;
        if (best[end] > -INFINITY) trace_back(lattice, states, came_by, end, path);
    }
    free(best);
    free(came_by);
    return allocated;
}

void gfit_path_free(gfit_path *path) {
    free(path->arcs);
    free(path->spelling);
    *path = (gfit_path){0};
}
