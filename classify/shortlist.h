/* Finding the examples whose codes are nearest to those of a block of queries. */
#ifndef GFIT_CLASSIFY_SHORTLIST_H
#define GFIT_CLASSIFY_SHORTLIST_H

#include "classify/search.h"

enum {
    /* A matrix product takes up to this many queries and examples, and fits in the cache. */
    GFIT_QUERY_BLOCK = 256,
    GFIT_EXAMPLE_CHUNK = 512,
};

typedef struct {
    float codes[GFIT_QUERY_BLOCK][GFIT_CODE_SIZE];
    float products[GFIT_QUERY_BLOCK * GFIT_EXAMPLE_CHUNK];
} gfit_shortlist_memory;

/* Updates each query's shortlist, and its nearest example of each class, from its code in `view`.
 * The upright view must come first. */
void gfit_shortlist_view(const gfit_gallery *gallery, gfit_query *const *queries, size_t count,
                         uint32_t view, gfit_shortlist_memory *memory);

#endif
