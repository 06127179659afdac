/* Framing: from an image of ink, bright on a background of exactly 0, to a glyph. */
#ifndef GFIT_DATA_FRAME_H
#define GFIT_DATA_FRAME_H

#include "data/image.h"

#include <glyphfit/data.h>

/* Centres and scales the ink, brings it to full brightness, and widens thin strokes. Returns
 * false, with a black glyph, if there is no ink. Allocates nothing. */
bool gfit_frame(const gfit_image *ink, uint8_t glyph[GFIT_GLYPH_PIXELS], gfit_placement *placement);

/* Ink that was shrunk by more than this is too fine to draw from. */
#define GFIT_FRAME_MIN_DRAWN_SCALE 0.5

/* Draws the latent image of `glyph` under p -> a p + t. It samples `ink`, the image that the glyph
 * was framed from, so that nothing is blurred twice; but the glyph itself if `ink` is so much finer
 * that its thin strokes would fall between the samples. */
void gfit_frame_draw(const gfit_image *ink, const gfit_glyph *glyph, const double a[2][2],
                     const double t[2], uint8_t latent[GFIT_GLYPH_PIXELS]);

#endif
