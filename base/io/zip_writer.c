#include "base/io/zip_writer.h"

#include "base/error.h"
#include "base/io/atomic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <zip.h>

/* Every member is dated noon on 1 January 1980, in MS-DOS's bit fields. libzip passes the time
 * through the local zone and back, which no change of clocks disturbs at noon. */
enum { DOS_TIME = 12 << 11, DOS_DATE = 1 << 5 | 1 };

enum { DEFLATE_LEVEL = 6 };

/* A regular file that all may read, in the upper half of the attributes as on Unix. */
#define MEMBER_ATTRIBUTES (0100644U << 16)

typedef struct {
    FILE *stream;
    zip_error_t error;
} destination;

static zip_int64_t checked(destination *to, bool worked, zip_int64_t result) {
    if (worked) return result;
    zip_error_set(&to->error, ZIP_ER_WRITE, errno);
    return -1;
}

/* Shows libzip an empty file that it can write to. Its own files are renamed without being
 * flushed to the disk, and replace links. */
static zip_int64_t serve(void *state, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    destination *to = state;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
        zip_stat_init(data);
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_WRITE:
        return checked(to, fwrite(data, 1, size, to->stream) == size, (zip_int64_t)size);
    case ZIP_SOURCE_SEEK_WRITE: {
        const zip_source_args_seek_t *seek = data;
        return checked(to, fseeko(to->stream, seek->offset, seek->whence) == 0, 0);
    }
    case ZIP_SOURCE_TELL_WRITE: {
        const off_t position = ftello(to->stream);
        return checked(to, position >= 0, position);
    }
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&to->error, data, size);
    default:
        return 0;
    }
}

static bool add_member(zip_t *zip, const gfit_zip_member *member) {
    zip_buffer_fragment_t parts[2];
    size_t count = 0;
    if (member->header_size)
        parts[count++] = (zip_buffer_fragment_t){(void *)member->header, member->header_size};
    if (member->body_size)
        parts[count++] = (zip_buffer_fragment_t){(void *)member->body, member->body_size};
    zip_source_t *source = zip_source_buffer_fragment(zip, parts, count, 0);
    const zip_int64_t added = source ? zip_file_add(zip, member->name, source, 0) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const zip_uint64_t index = (zip_uint64_t)added;
    return zip_set_file_compression(zip, index, member->deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE,
                                    DEFLATE_LEVEL) == 0 &&
           zip_file_set_dostime(zip, index, DOS_TIME, DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, MEMBER_ATTRIBUTES) == 0;
}

static gfit_status write_members(FILE *stream, const char *path, const gfit_zip_member *members,
                                 size_t count, gfit_error *error) {
    destination to = {.stream = stream};
    zip_source_t *source = zip_source_function_create(serve, &to, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_CREATE | ZIP_TRUNCATE, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
        return gfit_fail_memory(error);
    }
    size_t added = 0;
    while (added < count && add_member(zip, &members[added])) added++;
    if (added == count && zip_close(zip) == 0) return GFIT_OK;

    const int code = zip_error_code_system(&to.error);
    if (code)
        gfit_error_set_system(error, path, "write", code);
    else
        gfit_error_set(error, "%s: cannot write: %s", path, zip_strerror(zip));
    zip_discard(zip);
    return GFIT_IO_ERROR;
}

gfit_status gfit_zip_write(const char *path, const gfit_zip_member *members, size_t count,
                           gfit_error *error) {
    gfit_atomic_file file;
    GFIT_TRY(gfit_atomic_file_open(&file, path, error));
    return gfit_atomic_file_close(&file, write_members(file.stream, path, members, count, error),
                                  error);
}

gfit_status gfit_zip_write_bytes(const gfit_zip_member *members, size_t count, void **bytes,
                                 size_t *size, gfit_error *error) {
    char *buffer = NULL;
    size_t length;
    FILE *stream = open_memstream(&buffer, &length);
    if (!stream) return gfit_fail_memory(error);
    const gfit_status status = write_members(stream, "", members, count, NULL);
    if (fclose(stream) != 0 || status != GFIT_OK || !buffer) {
        free(buffer);
        return gfit_fail_memory(error);
    }
    *bytes = buffer;
    *size = length;
    return GFIT_OK;
}
