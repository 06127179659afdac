/* Finding the examples whose codes are nearest to those of a block of queries. */
#ifndef GFIT_CLASSIFY_INDEX_SHORTLIST_H
#define GFIT_CLASSIFY_INDEX_SHORTLIST_H

#include "classify/index/search.h"

enum { GFIT_QUERY_BLOCK = 128 };

typedef struct {
    float codes[GFIT_QUERY_BLOCK][GFIT_CODE_SIZE];
    float products[GFIT_QUERY_BLOCK][GFIT_CODE_CHUNK];
} gfit_shortlist_memory;

/* What a distance to a class is multiplied by. */
float gfit_handicap(const gfit_index *index, size_t class_index, uint32_t view);

/* Updates each query's shortlist, and its nearest example of each class, from its code in `view`.
 * The upright view must come first. */
void gfit_shortlist_view(const gfit_index *index, gfit_query *const *queries, size_t count,
                         uint32_t view, gfit_shortlist_memory *memory);

#endif
