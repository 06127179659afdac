/* Combs: rules with evenly spaced ticks, which mark off a place for each glyph. */
#ifndef GFIT_DATA_TABLE_COMB_H
#define GFIT_DATA_TABLE_COMB_H

#include "data/table/rule.h"
#include "data/table/table.h"

enum { GFIT_MOST_TICKS = 128 };

typedef struct {
    int count;                    /* of ticks, with one at each end of the rule */
    float along[GFIT_MOST_TICKS]; /* where each meets the rule */
    float height;
} gfit_comb;

/* Looks above a horizontal rule if `side` is -1, and below if it is 1. */
bool gfit_find_comb(const gfit_plane *contrast, const gfit_rule *rule, int side, gfit_comb *out);

/* Erases the ticks from a page that is `block` times as large. Returns false if memory runs out. */
bool gfit_erase_ticks(gfit_plane *page, int block, const gfit_rule *rule, int side,
                      const gfit_comb *comb);

/* The point `height` from a rule, at right angles to it. */
gfit_corner gfit_beside_rule(const gfit_rule *rule, float along, float height);

#endif
