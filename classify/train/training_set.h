/* The examples that a model is to be made from. */
#ifndef GFIT_CLASSIFY_TRAIN_TRAINING_SET_H
#define GFIT_CLASSIFY_TRAIN_TRAINING_SET_H

#include "base/context.h"
#include "congeal/classes.h"

#include <glyphfit/classify.h>

/* Sorted by class, with no glyph twice in a class. `members` has room for all that will join. */
typedef struct {
    gfit_member *members;
    size_t count;
    size_t next_position; /* above every member's, so that later ones come last in their classes */
    uint8_t (*turned)[GFIT_GLYPH_PIXELS]; /* the pixels of oriented members; the owner frees it */
} gfit_training_set;

/* Adds the glyphs that have ink. There must be some, and all of them must have labels. */
gfit_status gfit_training_set_add(gfit_training_set *set, const gfit_glyphs *glyphs,
                                  const gfit_context *context, gfit_error *error);

/* Takes in `count` members that have been written after the last. Returns how many were not copies
 * of others. A copy tells nothing new, and would upset the weighing of classes by their size. */
size_t gfit_training_set_merge(gfit_training_set *set, size_t count);

/* Turns the members of each class to one angle: that of the class in `old`, if it is there. `old`
 * may be null, and its own examples stay as they are. Call it once at most. */
gfit_status gfit_training_set_orient(gfit_training_set *set, const gfit_model *old,
                                     const gfit_context *context, gfit_error *error);

size_t gfit_training_set_classes(const gfit_training_set *set);

#endif
