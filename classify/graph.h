/* The graph that joins each of some glyphs to those most like it after alignment. */
#ifndef GFIT_CLASSIFY_GRAPH_H
#define GFIT_CLASSIFY_GRAPH_H

#include "base/context.h"
#include "congeal/classes.h"

enum { GFIT_LINKS = 8 };

/* Strongest first. Those that a small graph lacks have weight 0. */
typedef struct {
    uint32_t to[GFIT_LINKS];
    float weight[GFIT_LINKS];
} gfit_links;

/* Writes the links of each of `count` glyphs, at least one. They must all have the same label. */
gfit_status gfit_link_glyphs(const gfit_member *glyphs, size_t count, const gfit_context *context,
                             gfit_links *links, gfit_error *error);

#endif
