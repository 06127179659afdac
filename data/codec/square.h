/* Pixels that are not square, as a fax's are not. */
#ifndef GFIT_DATA_CODEC_SQUARE_H
#define GFIT_DATA_CODEC_SQUARE_H

#include "data/image/raster.h"

/* Stretches an opaque raster in the direction in which its pixels are longer, so that it loses no
 * detail. It may get new storage. */
gfit_status gfit_make_pixels_square(gfit_raster *raster, gfit_error *error);

#endif
