/* Bytes read once, from first to last: a file, plain or gzip, a pipe, or a member of a zip. */
#ifndef GFIT_BASE_IO_STREAM_H
#define GFIT_BASE_IO_STREAM_H

#include <glyphfit/base.h>

typedef struct gfit_stream gfit_stream;

/* The first bytes of a stream, by which its format is known. A zero byte follows them. */
typedef struct {
    const uint8_t *bytes;
    size_t size; /* below GFIT_STREAM_HEAD_BYTES only if that is the whole stream */
} gfit_head;

enum { GFIT_STREAM_HEAD_BYTES = 1 << 16 };

/* The path that stands for it. */
#define GFIT_STANDARD_INPUT "-"

/* Where a stream's bytes come from. */
typedef struct {
    /* Reads up to `size` bytes, setting *got to 0 only at the end. `name` is for messages. */
    gfit_status (*read)(void *handle, const char *name, void *bytes, size_t size, size_t *got,
                        gfit_error *error);
    void (*close)(void *handle);
    void *handle;
} gfit_stream_supplier;

/* Takes over the supplier's handle, even on failure. Copies the name. */
gfit_status gfit_stream_new(gfit_stream_supplier supplier, const char *name, gfit_stream **out,
                            gfit_error *error);
/* Opens a file or a pipe, and decompresses it if it is gzip. Fails as gfit_refuse_foreign does. */
gfit_status gfit_stream_open(const char *path, gfit_stream **out, gfit_error *error);
void gfit_stream_close(gfit_stream *stream);

const char *gfit_stream_name(const gfit_stream *stream);
/* Consumes nothing, and is valid until the stream is closed. */
gfit_head gfit_stream_head(const gfit_stream *stream);
bool gfit_head_starts_with(gfit_head head, const void *bytes, size_t size);

/* *got is below `size` only at the end. */
gfit_status gfit_stream_read_some(gfit_stream *stream, void *bytes, size_t size, size_t *got,
                                  gfit_error *error);
/* Fails if the stream ends first. */
gfit_status gfit_stream_read(gfit_stream *stream, void *bytes, size_t size, gfit_error *error);
/* Reads the rest, which must be exactly `size` bytes, into memory that is allocated only once
 * a share of them has arrived. Free *out with free(); it is null after a failure. */
gfit_status gfit_stream_read_rest(gfit_stream *stream, size_t size, uint8_t **out,
                                  gfit_error *error);
/* The same for a rest of unknown size, which is refused if it is above `limit`. */
gfit_status gfit_stream_read_all(gfit_stream *stream, size_t limit, uint8_t **out, size_t *size,
                                 gfit_error *error);
/* Fails unless the stream ends here. Only at the end is a checksum known to be right. */
gfit_status gfit_stream_expect_end(gfit_stream *stream, gfit_error *error);

#endif
