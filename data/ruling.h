/* The printed lines of ruled and squared paper. */
#ifndef GFIT_DATA_RULING_H
#define GFIT_DATA_RULING_H

#include "data/easel.h"

/* Paints over the thin, straight, dark lines that cross the whole of easel->grey, and keeps the
 * strokes that cross them. Lines that could be the strokes of a tightly cropped glyph stay, unless
 * the picture is `boxed`: a cell of a ruled sheet. Returns whether any line went. Overwrites every
 * plane but the colours. */
bool gfit_erase_ruling(gfit_easel *easel, bool boxed);

/* Whether such a line runs along the top or the bottom. Overwrites the same planes. */
bool gfit_has_ruled_side(gfit_easel *easel);

#endif
