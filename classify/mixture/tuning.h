/* Moving the templates' codes a little, so that they tell the classes apart. */
#ifndef GFIT_CLASSIFY_MIXTURE_TUNING_H
#define GFIT_CLASSIFY_MIXTURE_TUNING_H

#include "base/context.h"
#include "classify/features/codebook.h"

/* Codes of whole numbers, sorted by class. Class c is from start[c] to start[c + 1]. */
typedef struct {
    float *codes;
    const size_t *start;
} gfit_sorted_codes;

/* Changes the templates' codes. Both lists have the same classes, none of them empty. */
gfit_status gfit_tune_codes(gfit_sorted_codes templates, gfit_sorted_codes glyphs, size_t classes,
                            const gfit_context *context, gfit_error *error);

#endif
