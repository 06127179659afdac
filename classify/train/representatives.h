/* Choosing the examples that best stand for their classes.
 *
 * Each class is clustered, and one example is kept from each cluster. If the clusters are few, a
 * swap search chooses among several central members of each; otherwise the most central is kept. */
#ifndef GFIT_CLASSIFY_TRAIN_REPRESENTATIVES_H
#define GFIT_CLASSIFY_TRAIN_REPRESENTATIVES_H

#include "base/context.h"
#include "congeal/classes.h"

/* `members` are sorted by class. Sets kept[i] for `per_class` of each class, or all of a smaller.
 */
gfit_status gfit_mark_representatives(const gfit_member *members, size_t count, size_t per_class,
                                      const gfit_context *context, bool *kept, gfit_error *error);

#endif
