/* Finding the examples of an example index that are worth aligning a glyph to. */
#ifndef GFIT_CLASSIFY_INDEX_SEARCH_H
#define GFIT_CLASSIFY_INDEX_SEARCH_H

#include "classify/index/index.h"

enum { GFIT_SHORTLIST = 48 };

typedef struct {
    float distance; /* squared, between codes; greater for a tilted view or a large class */
    uint32_t example, class_index, view;
} gfit_neighbour;

typedef struct {
    gfit_subject subject;
    size_t left_out; /* an example that it is not compared with, or GFIT_NONE */
    gfit_view views[GFIT_MAX_VIEWS];
    gfit_code codes[GFIT_MAX_VIEWS];
    gfit_neighbour shortlist[GFIT_SHORTLIST]; /* nearest first, each example at most once */
    size_t shortlisted;
    gfit_neighbour *nearest_of_class;
    /* So many of the nearest are of one class that the tilted views were not tried, unless they
     * go all round. */
    bool unanimous;
} gfit_query;

/* Is given each glyph's finished query, on any thread. */
typedef void gfit_query_visitor(void *shared, size_t item, const gfit_query *query, int thread);

typedef struct {
    const gfit_index *index;
    const gfit_member *glyphs;
    size_t count;
    const char *stage; /* for progress */
    gfit_query_visitor *visit;
    void *shared;
    bool upright_only; /* as if every query were unanimous */
} gfit_search;

/* A glyph whose pixels are the index's own is not compared with itself. */
gfit_status gfit_search_run(const gfit_search *search, const gfit_context *context,
                            gfit_error *error);

/* Any example, seen from the query's upright view. Its class is left at 0. */
gfit_neighbour gfit_upright_neighbour(const gfit_index *index, const gfit_query *query,
                                      size_t example);

/* gfit_compare's cost for a neighbour, corrected for the example's isolation. Unless `inputs` is
 * null, it receives those of the density of bends. */
double gfit_neighbour_fixed_cost(const gfit_index *index, const gfit_query *query,
                                 gfit_neighbour neighbour, gfit_affine *transform, float *inputs);
/* The same, less what that density adds. */
double gfit_neighbour_cost(const gfit_index *index, const gfit_query *query,
                           gfit_neighbour neighbour, gfit_affine *transform);

/* What that cost is likely to be, up to a constant for each query, from the codes alone. */
double gfit_neighbour_guess(const gfit_index *index, gfit_neighbour neighbour);

#endif
