/* Framing: from an image of ink, bright on a background of exactly 0, to a glyph. */
#ifndef GFIT_DATA_GLYPH_FRAME_H
#define GFIT_DATA_GLYPH_FRAME_H

#include "data/image/image.h"

#include <glyphfit/data.h>

/* Centres and scales the ink, brings it to full brightness, and widens thin strokes. Returns
 * false, with a black glyph, if there is no ink. `box`, which may be null, gets the ink's
 * bounds. Allocates nothing. */
bool gfit_frame(const gfit_image *ink, uint8_t glyph[GFIT_GLYPH_PIXELS], gfit_placement *placement,
                gfit_rectangle *box);

#endif
