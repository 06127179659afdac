/* zlib's own gzread is not used. It drops whatever follows a member without a word, and whether a
 * truncation is still on record after the last bytes depends on its version. */
#include "base/io/file_supplier.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { BUFFER_BYTES = 1 << 16, GZIP_ONLY = 16 + MAX_WBITS };

static const uint8_t GZIP_MAGIC[] = {0x1F, 0x8B};

typedef struct {
    FILE *file;
    enum { UNSEEN, PLAIN, IN_MEMBER, AFTER_MEMBER } state;
    z_stream zlib; /* its next_in and avail_in are the unread part of the buffer, in any state */
    uint8_t buffer[BUFFER_BYTES];
} source;

/* Leaves no input only at the end of the file. */
static gfit_status fill(source *in, const char *name, gfit_error *error) {
    if (in->zlib.avail_in > 0) return GFIT_OK;
    in->zlib.next_in = in->buffer;
    in->zlib.avail_in = (uInt)fread(in->buffer, 1, BUFFER_BYTES, in->file);
    return ferror(in->file) ? gfit_fail_system(error, name, "read", errno) : GFIT_OK;
}

static gfit_status fail_gzip(const char *name, const char *fault, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: the gzip data is %s; get the file again", name,
                     fault);
}

/* Another member may follow one, and so may the zeros with which an archiver fills a block. */
static gfit_status pass_between_members(source *in, const char *name, gfit_error *error) {
    z_stream *zlib = &in->zlib;
    while (zlib->avail_in > 0 && *zlib->next_in == 0) zlib->next_in++, zlib->avail_in--;
    if (zlib->avail_in == 0) return GFIT_OK;
    if (*zlib->next_in != GZIP_MAGIC[0]) return fail_gzip(name, "followed by other data", error);
    inflateReset(zlib);
    in->state = IN_MEMBER;
    return GFIT_OK;
}

/* Uses some of the input, of which there is some. */
static gfit_status advance(source *in, const char *name, gfit_error *error) {
    z_stream *zlib = &in->zlib;
    if (in->state == UNSEEN) {
        const bool is_gzip = gfit_head_starts_with((gfit_head){zlib->next_in, zlib->avail_in},
                                                   GZIP_MAGIC, sizeof GZIP_MAGIC);
        if (is_gzip && inflateInit2(zlib, GZIP_ONLY) != Z_OK) return gfit_fail_memory(error);
        in->state = is_gzip ? IN_MEMBER : PLAIN;
    }
    if (in->state == AFTER_MEMBER) return pass_between_members(in, name, error);
    if (in->state == PLAIN) {
        const uInt size = (uInt)gfit_min((size_t)zlib->avail_in, zlib->avail_out);
        memcpy(zlib->next_out, zlib->next_in, size);
        zlib->next_in += size, zlib->avail_in -= size;
        zlib->next_out += size, zlib->avail_out -= size;
        return GFIT_OK;
    }
    const int code = inflate(zlib, Z_NO_FLUSH);
    if (code == Z_STREAM_END) in->state = AFTER_MEMBER;
    if (code == Z_OK || code == Z_STREAM_END) return GFIT_OK;
    return code == Z_MEM_ERROR ? gfit_fail_memory(error) : fail_gzip(name, "corrupt", error);
}

static gfit_status read_file(void *handle, const char *name, void *bytes, size_t size, size_t *got,
                             gfit_error *error) {
    source *in = handle;
    in->zlib.next_out = bytes;
    in->zlib.avail_out = (uInt)size;
    for (*got = 0; *got < size; *got = size - in->zlib.avail_out) {
        GFIT_TRY(fill(in, name, error));
        if (in->zlib.avail_in == 0)
            return in->state == IN_MEMBER ? fail_gzip(name, "truncated", error) : GFIT_OK;
        GFIT_TRY(advance(in, name, error));
    }
    return GFIT_OK;
}

static void close_file(void *handle) {
    source *in = handle;
    if (in->state == IN_MEMBER || in->state == AFTER_MEMBER) inflateEnd(&in->zlib);
    fclose(in->file);
    free(in);
}

gfit_status gfit_file_supplier_new(int descriptor, gfit_stream_supplier *out, gfit_error *error) {
    source *in = calloc(1, sizeof *in);
    if (in) in->file = fdopen(descriptor, "rb");
    if (!in || !in->file) {
        close(descriptor);
        free(in);
        return gfit_fail_memory(error);
    }
    *out = (gfit_stream_supplier){read_file, close_file, in};
    return GFIT_OK;
}
