/* Reading PNG. */
#ifndef GFIT_DATA_PNG_FILE_H
#define GFIT_DATA_PNG_FILE_H

#include "data/raster.h"

#include <stdio.h>

bool gfit_is_png(const void *bytes, size_t size);

/* Decodes a stream of `size` bytes into a zeroed raster, and turns it upright. The caller frees
 * raster->storage, also after a failure, and puts the file's name before the message. */
gfit_status gfit_png_decode(FILE *stream, size_t size, gfit_raster *raster, gfit_error *error);

#endif
