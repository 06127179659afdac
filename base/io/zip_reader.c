#include "base/io/zip_reader.h"

#include "base/error.h"

#include <stdio.h>
#include <sys/stat.h>

bool gfit_is_zip(gfit_head head) {
    return gfit_head_starts_with(head, "PK\3\4", 4) ||
           gfit_head_starts_with(head, "PK\5\6", 4); /* one with no members */
}

static gfit_status fail_zip(const char *name, zip_error_t *cause, gfit_error *error) {
    switch (zip_error_code_zip(cause)) {
    case ZIP_ER_MEMORY:
        return gfit_fail_memory(error);
    case ZIP_ER_OPEN:
    case ZIP_ER_READ:
        return gfit_fail_system(error, name, "read", zip_error_code_system(cause));
    case ZIP_ER_NOZIP:
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: truncated or corrupt, or gzipped; get the file again, or gunzip it",
                         name);
    case ZIP_ER_OPNOTSUPP:
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: a .npz cannot be read from a pipe; save it to a file", name);
    default:
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt (%s); get the file again", name,
                         zip_error_strerror(cause));
    }
}

/* Takes over `source`. If that is null, `cause` says why. */
static gfit_status open_source(zip_source_t *source, zip_error_t *cause, const char *name,
                               zip_t **out, gfit_error *error) {
    *out = source ? zip_open_from_source(source, ZIP_RDONLY, cause) : NULL;
    if (!*out) zip_source_free(source);
    const gfit_status status = *out ? GFIT_OK : fail_zip(name, cause, error);
    zip_error_fini(cause);
    return status;
}

gfit_status gfit_zip_open(const char *path, zip_t **out, gfit_error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    const gfit_status status =
        open_source(zip_source_file_create(path, 0, -1, &cause), &cause, path, out, error);
    struct stat file;
    gfit_stream *stream = NULL;
    /* If it is a web page or the like, opening it as a stream says so. */
    if (status == GFIT_BAD_INPUT && stat(path, &file) == 0 && S_ISREG(file.st_mode))
        GFIT_TRY(gfit_stream_open(path, &stream, error));
    gfit_stream_close(stream);
    return status;
}

gfit_status gfit_zip_open_bytes(const void *bytes, size_t size, const char *name, zip_t **out,
                                gfit_error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    return open_source(zip_source_buffer_create(bytes, size, 0, &cause), &cause, name, out, error);
}

static gfit_status read_member(void *handle, const char *name, void *bytes, size_t size,
                               size_t *got, gfit_error *error) {
    const zip_int64_t count = zip_fread(handle, bytes, size);
    if (count < 0) return fail_zip(name, zip_file_get_error(handle), error);
    *got = (size_t)count;
    return GFIT_OK;
}

static void close_member(void *handle) {
    zip_fclose(handle);
}

gfit_status gfit_zip_open_member(zip_t *zip, const char *path, const char *member,
                                 gfit_stream **out, gfit_error *error) {
    *out = NULL;
    if (zip_name_locate(zip, member, 0) < 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: it has no %s", path, member);
    char name[sizeof error->message];
    snprintf(name, sizeof name, "%s: %s", path, member);
    zip_file_t *file = zip_fopen(zip, member, 0);
    if (!file) return fail_zip(name, zip_get_error(zip), error);
    return gfit_stream_new((gfit_stream_supplier){read_member, close_member, file}, name, out,
                           error);
}
