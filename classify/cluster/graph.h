/* The graph that joins each of some glyphs to those most like it after alignment. */
#ifndef GFIT_CLASSIFY_CLUSTER_GRAPH_H
#define GFIT_CLASSIFY_CLUSTER_GRAPH_H

#include "base/context.h"
#include "classify/features/codebook.h"
#include "congeal/classes.h"

typedef struct {
    uint32_t to;
    float weight;
} gfit_link;

/* Starts as {0}, and owns all that it points to. Every link is listed at both its ends, and two
 * glyphs that choose each other are linked twice. */
typedef struct {
    size_t count;
    size_t *start; /* glyph i's links are those from start[i] to start[i + 1] */
    gfit_link *links;
    /* The weight of each glyph's links to nothing: great if even its best match is a poor one. */
    float *slack;
    float *degree; /* the weight of each glyph's links and slack; it is positive */
    float *codes;  /* GFIT_CODE_SIZE a glyph, centred on their mean */
} gfit_graph;

/* Links `count` glyphs, at least one. They must all have the same label. Free the graph even after
 * a failure. */
gfit_status gfit_graph_build(const gfit_member *glyphs, size_t count, const gfit_context *context,
                             gfit_graph *graph, gfit_error *error);
void gfit_graph_free(gfit_graph *graph);

#endif
