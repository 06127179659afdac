/* The examples that a model is to be made from. */
#ifndef GFIT_CLASSIFY_ROSTER_H
#define GFIT_CLASSIFY_ROSTER_H

#include "base/context.h"
#include "congeal/classes.h"

/* Sorted by class, with no glyph twice in a class. `members` has room for all that will join. */
typedef struct {
    gfit_member *members;
    size_t count;
    size_t next_position; /* above every member's, so that later ones come last in their classes */
} gfit_roster;

/* Adds the glyphs that have ink. There must be some, and all of them must have labels. */
gfit_status gfit_roster_enrol(gfit_roster *roster, const gfit_glyphs *glyphs,
                              const gfit_context *context, gfit_error *error);

/* Takes in `count` members that have been written after the last. Returns how many were not copies
 * of others. A copy tells nothing new, and would upset the weighing of classes by their size. */
size_t gfit_roster_admit(gfit_roster *roster, size_t count);

#endif
