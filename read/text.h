/* A text as the labels that it is made of. */
#ifndef GFIT_READ_TEXT_H
#define GFIT_READ_TEXT_H

#include "data/labels/labels.h"

/* Takes the next label from *text, which is UTF-8, and passes over the spaces before it. A label is
 * a character with its accents or, with `tokens`, all up to a space. It is empty at the end. */
gfit_status gfit_next_label(const char **text, bool tokens, gfit_label *label, gfit_error *error);

typedef struct {
    gfit_label *labels;
    size_t count;
} gfit_spelling;

/* All the labels of a text, of which there may be GFIT_MAX_LINE_LENGTH. Free out->labels even after
 * a failure. */
gfit_status gfit_spell(const char *text, bool tokens, gfit_spelling *out, gfit_error *error);

#endif
