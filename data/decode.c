#include "data/decode.h"

#include "base/error.h"
#include "data/alpha.h"
#include "data/jpeg_file.h"
#include "data/picture.h"
#include "data/png_file.h"

#include <errno.h>
#include <stdlib.h>

static gfit_status decode_stream(FILE *stream, const char *name, gfit_raster *raster,
                                 gfit_error *error) {
    uint8_t start[GFIT_PICTURE_SIGNATURE_BYTES];
    const size_t got = fread(start, 1, sizeof start, stream);
    if (ferror(stream) || fseeko(stream, 0, SEEK_END) != 0)
        return gfit_fail_system(error, name, "read", errno);
    const off_t size = ftello(stream);
    if (size < 0 || fseeko(stream, 0, SEEK_SET) != 0)
        return gfit_fail_system(error, name, "read", errno);

    gfit_status status;
    if (gfit_is_png(start, got))
        status = gfit_png_decode(stream, (size_t)size, raster, error);
    else if (gfit_is_jpeg(start, got))
        status = gfit_jpeg_decode(stream, (size_t)size, raster, error);
    else
        status = gfit_fail(error, GFIT_BAD_INPUT, "%s",
                           got ? "not a PNG or JPEG; save it as one" : "the file is empty");
    return status == GFIT_OK ? GFIT_OK : gfit_fail_at(error, status, "%s", name);
}

gfit_status gfit_decode(FILE *stream, const char *name, gfit_raster *raster, gfit_ink *ink,
                        gfit_error *error) {
    *raster = (gfit_raster){0};
    if (!stream) return gfit_fail_system(error, name, "open", errno);
    const gfit_status status = decode_stream(stream, name, raster, error);
    (void)fclose(stream); /* only read from, so nothing can be lost */
    if (status == GFIT_OK) {
        gfit_remove_alpha(raster, ink);
    } else {
        free(raster->storage);
        raster->storage = NULL;
    }
    return status;
}
