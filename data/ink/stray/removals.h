/* The ways in which some of a thumbnail's ink might be stray, for a model to choose among. */
#ifndef GFIT_DATA_INK_STRAY_REMOVALS_H
#define GFIT_DATA_INK_STRAY_REMOVALS_H

#include "data/ink/stray/thumbnail.h"

typedef enum {
    GFIT_STRAY_PATTERN, /* what no pen makes: printed lines that run off the image, specks, stains
                         */
    GFIT_STRAY_STROKE,  /* a component, any other line, or a short piece of a stroke */
} gfit_stray;

typedef void gfit_removal_visitor(void *shared, gfit_stray kind, const gfit_thumbnail *left);

/* Calls `visit` with what each removal leaves. Short pieces are many, and are tried on request. */
void gfit_list_removals(const gfit_thumbnail *thumbnail, bool pieces, gfit_removal_visitor *visit,
                        void *shared);

/* How many components could be glyphs that stand side by side. Those are never stray. */
int gfit_count_glyphs(const gfit_thumbnail *thumbnail);

/* Takes out a set of the pixels above GFIT_INKED, with its soft edges. */
void gfit_remove_ink(gfit_thumbnail *thumbnail, const gfit_bitmap *part);

#endif
