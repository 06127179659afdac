#include "data/codec/pages.h"

#include "base/io/array.h"
#include "base/io/foreign.h"
#include "data/codec/alpha.h"
#include "data/codec/codec.h"
#include "data/codec/depth.h"
#include "data/codec/square.h"

#include <stdlib.h>

gfit_status gfit_read_picture_bytes(gfit_stream *stream, uint8_t **bytes, size_t *size,
                                    gfit_error *error) {
    return gfit_stream_read_all(stream, GFIT_ARRAY_MAX_BYTES, bytes, size, error);
}

static gfit_status fail_unknown(gfit_head file, const char *name, gfit_error *error) {
    if (!file.size) return gfit_fail(error, GFIT_BAD_INPUT, "%s: the file is empty", name);
    GFIT_TRY(gfit_refuse_foreign(file, name, error));
    const gfit_format_name format = gfit_name_format(file);
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: is %s%snot a %s picture", name, format.text,
                     *format.text ? ", and " : "", gfit_list_codecs().text);
}

gfit_status gfit_pages_open_memory(const void *bytes, size_t size, const char *name,
                                   gfit_pages *pages, gfit_error *error) {
    *pages = (gfit_pages){0};
    const gfit_codec *codec = gfit_codec_of((gfit_head){bytes, size});
    if (!codec) return fail_unknown((gfit_head){bytes, size}, name, error);
    *pages = (gfit_pages){.count = 1, .name = name, .bytes = bytes, .size = size, .codec = codec};
    const gfit_status status = codec->open ? codec->open(pages, error) : GFIT_OK;
    if (status == GFIT_OK) return GFIT_OK;
    gfit_pages_close(pages);
    return gfit_fail_at(error, status, "%s", name);
}

gfit_status gfit_pages_open(const char *path, gfit_pages *pages, gfit_error *error) {
    *pages = (gfit_pages){0};
    gfit_stream *stream;
    uint8_t *bytes;
    size_t size;
    GFIT_TRY(gfit_stream_open(path, &stream, error));
    gfit_status status = gfit_read_picture_bytes(stream, &bytes, &size, error);
    gfit_stream_close(stream);
    if (status == GFIT_OK) status = gfit_pages_open_memory(bytes, size, path, pages, error);
    if (status == GFIT_OK)
        pages->storage = bytes;
    else
        free(bytes);
    return status;
}

gfit_status gfit_pages_decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                              gfit_ink *ink, gfit_error *error) {
    *raster = (gfit_raster){0};
    gfit_status status = pages->codec->decode(pages, page, raster, error);
    if (status == GFIT_OK) {
        gfit_remove_alpha(raster, ink);
        gfit_stretch_dark(raster);
        status = gfit_make_pixels_square(raster, error);
    }
    if (status == GFIT_OK) return GFIT_OK;
    free(raster->storage);
    *raster = (gfit_raster){0};
    if (pages->count == 1) return gfit_fail_at(error, status, "%s", pages->name);
    return gfit_fail_at(error, status, "%s: page %zu of %zu", pages->name, page + 1, pages->count);
}

void gfit_pages_close(gfit_pages *pages) {
    if (pages->state) pages->codec->close(pages->state);
    free(pages->storage);
    *pages = (gfit_pages){0};
}
