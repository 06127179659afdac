/* Miscuts: what a model's examples would look like if they were cut from a crowded line.
 *
 * No seam parts touching glyphs cleanly. One that is a little off leaves a glyph that still belongs
 * to its class, though no example shows it so. One that is far off leaves a non-glyph. */
#ifndef GFIT_READ_SEARCH_MISCUTS_H
#define GFIT_READ_SEARCH_MISCUTS_H

#include "classify/model/model.h"

/* Starts as {0}, and owns its arrays. They are sorted by class, and after the last class come the
 * non-glyphs, with those that the model was taught. */
typedef struct {
    gfit_code_table table;
    size_t *class_start;
    size_t *examples; /* what each is mostly cut from; GFIT_NONE for a taught non-glyph */
} gfit_miscuts;

/* The same model always gives the same ones. Free *miscuts even after a failure. */
gfit_status gfit_miscuts_make(const gfit_model *model, const gfit_context *context,
                              gfit_miscuts *miscuts, gfit_error *error);
void gfit_miscuts_free(gfit_miscuts *miscuts);

#endif
