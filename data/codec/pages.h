/* A picture file, known by its content, as pages that are decoded one at a time. */
#ifndef GFIT_DATA_CODEC_PAGES_H
#define GFIT_DATA_CODEC_PAGES_H

#include "base/io/stream.h"
#include "data/image/raster.h"

#include <glyphfit/data.h>

typedef struct {
    size_t count;     /* at least 1 */
    bool animated;    /* its one page is the first of several frames */
    const char *name; /* borrowed; it stands for the file in messages */
    const uint8_t *bytes;
    size_t size;
    uint8_t *storage; /* the bytes, if they are not borrowed */
    const struct gfit_codec *codec;
    void *state; /* the codec's own */
} gfit_pages;

/* After a failure there is nothing to close. The second borrows the bytes. */
gfit_status gfit_pages_open(const char *path, gfit_pages *pages, gfit_error *error);
gfit_status gfit_pages_open_memory(const void *bytes, size_t size, const char *name,
                                   gfit_pages *pages, gfit_error *error);

/* Gives a page, numbered from 0, as an upright and opaque raster of square pixels. *ink changes as
 * gfit_remove_alpha says. Free raster->storage; it is null after a failure. Any number of threads
 * may decode pages of one file at once. */
gfit_status gfit_pages_decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                              gfit_ink *ink, gfit_error *error);

/* Accepts all zeros, and leaves them. */
void gfit_pages_close(gfit_pages *pages);

/* Reads the rest of a picture file into memory, up to the limit on its size. Free *bytes. */
gfit_status gfit_read_picture_bytes(gfit_stream *stream, uint8_t **bytes, size_t *size,
                                    gfit_error *error);

#endif
