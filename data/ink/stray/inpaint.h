/* Taking stray ink out, and restoring the strokes that it hid. */
#ifndef GFIT_DATA_INK_STRAY_INPAINT_H
#define GFIT_DATA_INK_STRAY_INPAINT_H

#include "data/ink/stray/thumbnail.h"

/* Replaces the hidden pixels by what the others suggest. If the stray ink was `opaque` a pixel may
 * get brighter; otherwise it only added to the glyph. */
void gfit_inpaint(gfit_thumbnail *thumbnail, const gfit_bitmap *hidden, bool opaque);

#endif
