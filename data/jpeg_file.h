/* Reading JPEG. */
#ifndef GFIT_DATA_JPEG_FILE_H
#define GFIT_DATA_JPEG_FILE_H

#include "data/raster.h"

#include <stdio.h>

bool gfit_is_jpeg(const void *bytes, size_t size);

/* As gfit_png_decode. */
gfit_status gfit_jpeg_decode(FILE *stream, size_t size, gfit_raster *raster, gfit_error *error);

#endif
