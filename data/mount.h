/* Mounts: the bands of one exact colour that screenshots and padding leave round a picture. */
#ifndef GFIT_DATA_MOUNT_H
#define GFIT_DATA_MOUNT_H

#include "data/raster.h"

/* The box of the picture proper: all of the raster unless it is mounted. The blank paper round a
 * drawing is no mount, because the drawing does not fill its box. */
gfit_box gfit_inside_mount(const gfit_raster *raster);

#endif
