/* Making one stage's arcs. */
#ifndef GFIT_READ_SEARCH_ARCS_H
#define GFIT_READ_SEARCH_ARCS_H

#include "read/search/search.h"

/* Replaces the lattice's arcs, and leaves their weights unset. Any piece may be dirt or a sign, and
 * a promising segment may be an unknown glyph, or one of its likeliest classes or of the text's.
 * The likeliest class's arc comes straight after the unknown glyph's. */
gfit_status gfit_make_arcs(const gfit_search_request *request, gfit_stage stage,
                           gfit_readings *readings, gfit_error *error);

#endif
