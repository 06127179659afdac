/* The pixels of a TIFF's image, in any layout and at any depth. */
#ifndef GFIT_DATA_CODEC_TIFF_PIXELS_H
#define GFIT_DATA_CODEC_TIFF_PIXELS_H

#include "data/codec/tiff/file.h"

/* Decodes the current directory's image, as it is stored, into a raster that has only its sides. */
gfit_status gfit_tiff_read_pixels(gfit_tiff_file *file, gfit_raster *raster, gfit_error *error);

#endif
