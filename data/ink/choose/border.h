/* Borders: the bands of one exact colour that screenshots and padding leave round a picture. */
#ifndef GFIT_DATA_INK_CHOOSE_BORDER_H
#define GFIT_DATA_INK_CHOOSE_BORDER_H

#include "data/image/raster.h"

/* The box of the picture proper: all of the raster unless it is bordered. The blank paper round a
 * drawing is no border, because the drawing does not fill its box. */
gfit_box gfit_inside_border(const gfit_raster *raster);

#endif
