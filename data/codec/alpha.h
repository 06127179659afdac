/* Transparency: deciding what it stands for, and removing it. */
#ifndef GFIT_DATA_CODEC_ALPHA_H
#define GFIT_DATA_CODEC_ALPHA_H

#include "data/image/raster.h"

#include <glyphfit/data.h>

/* Makes the raster opaque, in place. If the visible pixels are a page, its transparent margin
 * becomes more paper. If they are the glyph itself, the raster becomes its alpha channel, and *ink
 * changes to suit: the strokes' own colour then does not matter. */
void gfit_remove_alpha(gfit_raster *raster, gfit_ink *ink);

#endif
