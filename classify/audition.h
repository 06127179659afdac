/* Finding which of a few candidate examples, together, classify the training glyphs best. */
#ifndef GFIT_CLASSIFY_AUDITION_H
#define GFIT_CLASSIFY_AUDITION_H

#include "classify/gallery.h"

enum { GFIT_MAX_CANDIDATES = 480 };

typedef struct {
    size_t example, class_index;
    size_t seat; /* the candidates for a seat follow one another, and exactly one is seated */
    bool seated;
} gfit_candidate;

/* `all` was built from `members`, and holds the candidates, which are sorted by class. Changes who
 * is seated for as long as that raises the mean probability of a training glyph's own class. */
gfit_status gfit_audition(const gfit_gallery *all, const gfit_member *members,
                          gfit_candidate *candidates, size_t count, const gfit_context *context,
                          gfit_error *error);

#endif
