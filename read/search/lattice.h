/* A lattice holds a line's readings. Its nodes are the boundaries, and an arc reads one segment as
 * one symbol. A path from the first node to the last has a probability in proportion to the
 * exponential of the sum of its arcs' weights. */
#ifndef GFIT_READ_SEARCH_LATTICE_H
#define GFIT_READ_SEARCH_LATTICE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int from, to;
    int segment, symbol;
    bool silent;                    /* it adds nothing to the text */
    float whole_distance, distance; /* as in gfit_class_match */
    /* The classifier's, once it has aligned the glyph. The score is less the class's typical one.
     */
    float score, log_probability, familiarity;
    float weight;
    float posterior; /* the probability that the path takes it */
} gfit_arc;

/* The arcs are in order of their segments, and so of `from`. */
typedef struct {
    gfit_arc *arcs;
    size_t count, capacity;
    int nodes;
} gfit_lattice;

/* Which paths count. All zeros allows any. */
typedef struct {
    size_t least, most; /* how many symbols a path has; equal if there is a text */
    const int *text;    /* those symbols, or null */
    /* Whether the path may hold signs, and unknown glyphs, that the text leaves out. */
    bool more_signs, more_unknowns;
    bool open_end; /* it may hold either after the text */
} gfit_constraint;

/* Indices of arcs, from first to last. */
typedef struct {
    size_t *arcs;
    size_t count;
    bool *spelling; /* for each, whether it is one of the symbols that the constraint counts */
} gfit_path;

/* These three return false if memory runs out. */
bool gfit_lattice_append(gfit_lattice *lattice, gfit_arc arc);

/* Sets each arc's posterior among the paths that count, and *log_total to the log of the sum of
 * their exponentials: -inf if there are none. */
bool gfit_sum_paths(gfit_lattice *lattice, const gfit_constraint *constraint, double *log_total);

/* The path of the greatest weight among those that count; it is empty if there are none. Free
 * *path in any case. */
bool gfit_best_path(const gfit_lattice *lattice, const gfit_constraint *constraint,
                    gfit_path *path);
void gfit_path_free(gfit_path *path);

#endif
