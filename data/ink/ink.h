/* Finding the ink of one glyph in a picture. */
#ifndef GFIT_DATA_INK_INK_H
#define GFIT_DATA_INK_INK_H

#include "data/image/raster.h"

#include <glyphfit/data.h>

typedef struct {
    gfit_ink ink;
    bool boxed; /* a cell of a ruled sheet: a line along its margin is never the glyph */
} gfit_ink_hints;

/* Gives an image of the opaque raster's size, bright on a background of exactly 0. Free
 * out->pixels with free; it is null after a failure, which is only for lack of memory. *others is
 * how many more glyphs were seen near it, and left out. */
gfit_status gfit_find_ink(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                          int *others, gfit_error *error);

/* The same into an image of that size, which may be what the raster is a view of. */
gfit_status gfit_find_ink_into(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                               gfit_error *error);

#endif
