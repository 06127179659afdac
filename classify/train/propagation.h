/* Labelling unlabelled glyphs, from a model's opinion of each and their likeness to each other. */
#ifndef GFIT_CLASSIFY_TRAIN_PROPAGATION_H
#define GFIT_CLASSIFY_TRAIN_PROPAGATION_H

#include "classify/model/model.h"

/* Replaces each glyph's label, unread, by one of the teacher's, or by null if it stays in doubt. */
gfit_status gfit_propagate_labels(const gfit_model *teacher, gfit_member *glyphs, size_t count,
                                  const gfit_context *context, gfit_error *error);

#endif
