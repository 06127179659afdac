/* From a picture file, known by its content, to an upright and opaque raster. */
#ifndef GFIT_DATA_DECODE_H
#define GFIT_DATA_DECODE_H

#include "data/raster.h"

#include <glyphfit/data.h>
#include <stdio.h>

/* Reads and closes a stream straight from fopen or fmemopen; a null one is reported by errno.
 * *ink changes as gfit_remove_alpha says. Free raster->storage; it is null after a failure. */
gfit_status gfit_decode(FILE *stream, const char *name, gfit_raster *raster, gfit_ink *ink,
                        gfit_error *error);

#endif
