/* Searching a line for its readings, in stages that each cost more and look at fewer segments. */
#ifndef GFIT_READ_SEARCH_SEARCH_H
#define GFIT_READ_SEARCH_SEARCH_H

#include "read/search/features.h"
#include "read/search/lattice.h"

typedef enum {
    GFIT_BY_SHAPE,     /* by size, place, gaps and cuts; every glyph is unknown */
    GFIT_BY_CODES,     /* and by the nearest codes of each class */
    GFIT_BY_ALIGNMENT, /* and by the classifier's score */
    GFIT_STAGES,
} gfit_stage;

typedef struct {
    float at[GFIT_FEATURES][GFIT_STAGES];
} gfit_search_weights;

extern const gfit_search_weights gfit_default_search_weights;

static inline float gfit_weigh(const gfit_search_weights *weights, gfit_stage stage,
                               const float features[GFIT_FEATURES]) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int k = 0; k < GFIT_FEATURES; k++) sum += weights->at[k][stage] * features[k];
    return sum;
}

typedef struct {
    const gfit_alphabet *alphabet;
    const gfit_search_weights *weights;
    const gfit_segmented_line *line;
    gfit_constraint constraint;
    gfit_stage last_stage; /* with no model, the first stage is the last anyway */
} gfit_search_request;

/* The last stage's lattice, whose posteriors are those under the constraint. */
typedef struct {
    gfit_lattice lattice;
    gfit_evidence *evidence; /* one a segment */
    /* The request's, but that the first stage spells a text with unknown glyphs. */
    gfit_constraint constraint;
    int *unknown_text;
    gfit_path path;   /* the best that keeps to it */
    double log_total; /* of all that do */
} gfit_readings;

/* Uses one thread. Free *readings even after a failure. */
gfit_status gfit_search_line(const gfit_search_request *request, gfit_readings *readings,
                             gfit_error *error);
void gfit_readings_free(gfit_readings *readings);

#endif
