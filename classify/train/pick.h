/* Keeping only some of each class's examples. */
#ifndef GFIT_CLASSIFY_TRAIN_PICK_H
#define GFIT_CLASSIFY_TRAIN_PICK_H

#include "base/context.h"
#include "congeal/classes.h"

#include <glyphfit/classify.h>

/* `members` are sorted by class. Moves at most `per_class` of each to the front, still in order,
 * and lowers *count to their number. */
gfit_status gfit_pick_examples(gfit_member *members, size_t *count, size_t per_class,
                               gfit_pick pick, const gfit_context *context, gfit_error *error);

#endif
