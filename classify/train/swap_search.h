/* Finding which of a few candidate examples, together, classify the training glyphs best. */
#ifndef GFIT_CLASSIFY_TRAIN_SWAP_SEARCH_H
#define GFIT_CLASSIFY_TRAIN_SWAP_SEARCH_H

#include "classify/index/index.h"

enum { GFIT_MAX_CANDIDATES = 480 };

typedef struct {
    size_t example, class_index;
    size_t cluster; /* the candidates for a cluster follow one another, and exactly one is chosen */
    bool chosen;
} gfit_candidate;

/* `all` was built from `members`, and holds the candidates, which are sorted by class. Changes
 * which are chosen for as long as that raises the mean probability of a training glyph's own class.
 */
gfit_status gfit_swap_search(const gfit_index *all, const gfit_member *members,
                             gfit_candidate *candidates, size_t count, const gfit_context *context,
                             gfit_error *error);

#endif
