/* The printed lines of ruled and squared paper. */
#ifndef GFIT_DATA_INK_CHOOSE_RULING_H
#define GFIT_DATA_INK_CHOOSE_RULING_H

#include "data/ink/workspace.h"

/* Paints over the thin, straight, dark lines that cross the whole of work->grey, and keeps the
 * strokes that cross them. Lines that could be the strokes of a tightly cropped glyph stay, unless
 * the picture is `boxed`: a cell of a ruled sheet. Returns whether any line went. Overwrites every
 * plane but the colours. */
bool gfit_erase_ruling(gfit_ink_workspace *work, bool boxed);

/* Whether such a line runs along the top or the bottom. Overwrites the same planes. */
bool gfit_has_ruled_side(gfit_ink_workspace *work);

#endif
