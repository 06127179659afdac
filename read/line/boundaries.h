/* Boundaries: the ways of parting a line's pieces into those before and those after.
 *
 * Glyphs overhang one another, so no one order of the pieces suits them all. A boundary is the
 * start of any of a few orders, and what lies between two boundaries may be a glyph. */
#ifndef GFIT_READ_LINE_BOUNDARIES_H
#define GFIT_READ_LINE_BOUNDARIES_H

#include "read/line/pieces.h"

/* By the middle of each piece; by the middle of each component; by each component's left edge. */
enum { GFIT_ORDERS = 3 };

typedef struct {
    int order, count; /* the first `count` pieces of that order are before it */
    /* Upright columns: where the ink before it ends and that after it starts, specks apart. */
    int ends, starts;
} gfit_boundary;

/* By rising count. The first has no piece before it, and the last has all. */
typedef struct {
    gfit_boundary *at;
    int count;
    int *sorted[GFIT_ORDERS], *rank[GFIT_ORDERS]; /* each is the inverse of the other */
    /* [a][b][k]: how many pieces of order b it takes to include the first k of order a. */
    int *covered[GFIT_ORDERS][GFIT_ORDERS];
} gfit_boundaries;

/* A piece whose box is within `speck` pixels each way is a speck. Returns false if memory runs out.
 * Free *boundaries in any case. */
bool gfit_find_boundaries(const gfit_pieces *pieces, int speck, gfit_boundaries *boundaries);
void gfit_boundaries_free(gfit_boundaries *boundaries);

/* Writes the pieces between two boundaries and returns how many; 0 if the boundaries cross. */
int gfit_pieces_between(const gfit_boundaries *boundaries, int from, int to, int *pieces);

#endif
