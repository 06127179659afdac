/* Finding the examples of a gallery that are worth aligning a glyph to. */
#ifndef GFIT_CLASSIFY_SEARCH_H
#define GFIT_CLASSIFY_SEARCH_H

#include "classify/gallery.h"

enum {
    GFIT_SHORTLIST = 48,
    GFIT_VIEWS = 3, /* upright, and tilted each way */
};

/* Most glyphs are upright: a tilted view must be this many times nearer to be preferred. */
#define GFIT_TILT_HANDICAP 1.3F

typedef struct {
    float distance; /* squared, between codes; greater for a tilted view */
    uint32_t example, class_index, view;
} gfit_neighbour;

typedef struct {
    gfit_subject subject;
    gfit_view views[GFIT_VIEWS];
    gfit_code codes[GFIT_VIEWS];
    gfit_neighbour shortlist[GFIT_SHORTLIST]; /* nearest first, each example at most once */
    size_t shortlisted;
    gfit_neighbour *nearest_of_class;
    /* So many of the nearest are of one class that the tilted views were not tried. */
    bool unanimous;
} gfit_query;

/* Is given each glyph's finished query, on any thread. */
typedef void gfit_query_visitor(void *shared, size_t item, const gfit_query *query, int thread);

typedef struct {
    const gfit_gallery *gallery;
    const gfit_member *glyphs;
    size_t count;
    const char *stage; /* for progress */
    gfit_query_visitor *visit;
    void *shared;
} gfit_search;

gfit_status gfit_search_run(const gfit_search *search, const gfit_context *context,
                            gfit_error *error);

/* Any example, seen from the query's upright view. Its class is left at 0. */
gfit_neighbour gfit_upright_neighbour(const gfit_gallery *gallery, const gfit_query *query,
                                      size_t example);

/* gfit_compare's cost for a neighbour, corrected for the example's isolation. */
double gfit_neighbour_cost(const gfit_gallery *gallery, const gfit_query *query,
                           gfit_neighbour neighbour, gfit_affine *transform);

/* What that cost is likely to be, up to a constant for each query, from the codes alone. */
double gfit_neighbour_guess(const gfit_gallery *gallery, gfit_neighbour neighbour);

#endif
