#include "base/io/stream.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/grow.h"
#include "base/io/file_supplier.h"
#include "base/io/foreign.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_READ_BYTES = 1 << 18, /* a request to a supplier: its checksum finds them in the cache */
    FIRST_ALLOCATION_BYTES = 1 << 20,
    CLAIM_OVER_SEEN = 32, /* a claimed size is allocated once one part in so many has arrived */
};

struct gfit_stream {
    gfit_stream_supplier supplier;
    char *name;
    size_t head_size, head_consumed;
    uint8_t head[GFIT_STREAM_HEAD_BYTES + 1];
};

gfit_status gfit_stream_new(gfit_stream_supplier supplier, const char *name, gfit_stream **out,
                            gfit_error *error) {
    *out = NULL;
    gfit_stream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        supplier.close(supplier.handle);
        return gfit_fail_memory(error);
    }
    stream->supplier = supplier;
    stream->name = strdup(name);
    size_t got = 0;
    const gfit_status status =
        stream->name
            ? gfit_stream_read_some(stream, stream->head, GFIT_STREAM_HEAD_BYTES, &got, error)
            : gfit_fail_memory(error);
    if (status != GFIT_OK) {
        gfit_stream_close(stream);
        return status;
    }
    stream->head_size = got;
    *out = stream;
    return GFIT_OK;
}

gfit_status gfit_stream_open(const char *path, gfit_stream **out, gfit_error *error) {
    *out = NULL;
    const int descriptor = strcmp(path, GFIT_STANDARD_INPUT) == 0
                               ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return gfit_fail_system(error, path, "open", errno);
    gfit_stream_supplier supplier;
    GFIT_TRY(gfit_file_supplier_new(descriptor, &supplier, error));
    GFIT_TRY(gfit_stream_new(supplier, path, out, error));
    if (gfit_refuse_foreign(gfit_stream_head(*out), path, error) == GFIT_OK) return GFIT_OK;
    gfit_stream_close(*out);
    *out = NULL;
    return GFIT_BAD_INPUT;
}

void gfit_stream_close(gfit_stream *stream) {
    if (!stream) return;
    stream->supplier.close(stream->supplier.handle);
    free(stream->name);
    free(stream);
}

const char *gfit_stream_name(const gfit_stream *stream) {
    return stream->name;
}

gfit_head gfit_stream_head(const gfit_stream *stream) {
    return (gfit_head){stream->head, stream->head_size};
}

bool gfit_head_starts_with(gfit_head head, const void *bytes, size_t size) {
    return head.size >= size && memcmp(head.bytes, bytes, size) == 0;
}

gfit_status gfit_stream_read_some(gfit_stream *stream, void *bytes, size_t size, size_t *got,
                                  gfit_error *error) {
    *got = gfit_min(size, stream->head_size - stream->head_consumed);
    if (*got) memcpy(bytes, stream->head + stream->head_consumed, *got);
    stream->head_consumed += *got;
    for (size_t more = 1; more && *got < size; *got += more)
        GFIT_TRY(stream->supplier.read(stream->supplier.handle, stream->name,
                                       (uint8_t *)bytes + *got,
                                       gfit_min(size - *got, MAX_READ_BYTES), &more, error));
    return GFIT_OK;
}

static gfit_status fail_truncated(const gfit_stream *stream, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: truncated: it holds less than its header says; get the file again",
                     stream->name);
}

gfit_status gfit_stream_read(gfit_stream *stream, void *bytes, size_t size, gfit_error *error) {
    size_t got;
    GFIT_TRY(gfit_stream_read_some(stream, bytes, size, &got, error));
    return got == size ? GFIT_OK : fail_truncated(stream, error);
}

/* Reads at most `limit` bytes into *bytes, which is the caller's to free whatever happens. */
static gfit_status read_growing(gfit_stream *stream, size_t limit, uint8_t **bytes, size_t *size,
                                gfit_error *error) {
    *bytes = NULL;
    *size = 0;
    for (size_t room = FIRST_ALLOCATION_BYTES;; room *= 2) {
        room = gfit_min(room, limit);
        uint8_t *grown = realloc(*bytes, room ? room : 1);
        if (!grown) return gfit_fail_memory(error);
        *bytes = grown;
        size_t got;
        GFIT_TRY(gfit_stream_read_some(stream, grown + *size, room - *size, &got, error));
        *size += got;
        if (*size < room || room == limit) return GFIT_OK;
    }
}

static gfit_status free_on_failure(gfit_status status, uint8_t **bytes) {
    if (status == GFIT_OK) return status;
    free(*bytes);
    *bytes = NULL;
    return status;
}

/* Makes *bytes, of which `held` have been read, `size` long, and reads the others. */
static gfit_status read_remainder(gfit_stream *stream, size_t held, size_t size, uint8_t **bytes,
                                  gfit_error *error) {
    uint8_t *whole = gfit_allocate_large(gfit_max(size, 1));
    if (!whole) return gfit_fail_memory(error);
    memcpy(whole, *bytes, held);
    free(*bytes);
    *bytes = whole;
    GFIT_TRY(gfit_stream_read(stream, whole + held, size - held, error));
    return gfit_stream_expect_end(stream, error);
}

gfit_status gfit_stream_read_rest(gfit_stream *stream, size_t size, uint8_t **out,
                                  gfit_error *error) {
    const size_t first = size / CLAIM_OVER_SEEN;
    size_t got;
    gfit_status status = read_growing(stream, first, out, &got, error);
    if (status == GFIT_OK)
        status = got < first ? fail_truncated(stream, error)
                             : read_remainder(stream, first, size, out, error);
    return free_on_failure(status, out);
}

gfit_status gfit_stream_read_all(gfit_stream *stream, size_t limit, uint8_t **out, size_t *size,
                                 gfit_error *error) {
    gfit_status status = read_growing(stream, limit + 1, out, size, error);
    if (status == GFIT_OK && *size > limit)
        status = gfit_fail(error, GFIT_BAD_INPUT, "%s: larger than the limit of %zu bytes",
                           stream->name, limit);
    return free_on_failure(status, out);
}

gfit_status gfit_stream_expect_end(gfit_stream *stream, gfit_error *error) {
    uint8_t byte;
    size_t got;
    GFIT_TRY(gfit_stream_read_some(stream, &byte, 1, &got, error));
    if (got == 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: it holds more than its header says",
                     stream->name);
}
