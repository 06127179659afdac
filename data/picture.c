#include "data/picture.h"

#include "base/error.h"
#include "data/decode.h"
#include "data/ink.h"
#include "data/jpeg_file.h"
#include "data/png_file.h"

#include <stdlib.h>

bool gfit_is_picture(const void *bytes, size_t size) {
    return gfit_is_png(bytes, size) || gfit_is_jpeg(bytes, size);
}

static gfit_status read_stream(FILE *stream, const char *name, gfit_ink ink, gfit_image *out,
                               gfit_error *error) {
    *out = (gfit_image){0};
    gfit_raster raster;
    GFIT_TRY(gfit_decode(stream, name, &raster, &ink, error));
    const gfit_status status = gfit_find_ink(&raster, (gfit_ink_hints){.ink = ink}, out, error);
    free(raster.storage);
    return status;
}

gfit_status gfit_picture_read(const char *path, gfit_ink ink, gfit_image *out, gfit_error *error) {
    return read_stream(fopen(path, "rb"), path, ink, out, error);
}

gfit_status gfit_picture_decode(const void *bytes, size_t size, const char *name, gfit_ink ink,
                                gfit_image *out, gfit_error *error) {
    return read_stream(fmemopen((void *)bytes, size, "rb"), name, ink, out, error);
}
