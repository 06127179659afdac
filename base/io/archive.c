#include "base/io/archive.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/io/atomic_file.h"
#include "base/io/npy.h"
#include "base/io/zip_reader.h"
#include "base/io/zip_writer.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char MANIFEST[] = "manifest.json";
static const char IN_MEMORY[] = "bytes in memory"; /* stands for a path in messages */

enum { MAX_MANIFEST_BYTES = 1 << 24, MEMBER_NAME_ROOM = 128 };

_Static_assert((int)GFIT_MAX_RANK <= (int)GFIT_ARRAY_MAX_RANK, "a shape must fit a layout");

typedef struct {
    char name[MEMBER_NAME_ROOM];
    uint8_t header[GFIT_NPY_HEADER_BYTES];
    const void *values;
    size_t size;
} pending_array;

struct gfit_archive_writer {
    pending_array *arrays;
    size_t count, capacity;
};

struct gfit_archive {
    char *path;
    zip_t *zip;
    json_t *manifest;
};

/* Values are written and read as they lie in memory. */
static gfit_value_type value_type(gfit_element element) {
    gfit_value_type type = (const gfit_value_type[]){
        [GFIT_U8] = {.kind = GFIT_KIND_UNSIGNED, .size = sizeof(uint8_t)},
        [GFIT_F32] = {.kind = GFIT_KIND_FLOAT, .size = sizeof(float)},
        [GFIT_F64] = {.kind = GFIT_KIND_FLOAT, .size = sizeof(double)},
    }[element];
    type.big_endian = type.size > 1 && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    return type;
}

static gfit_array_layout layout_of(gfit_shape shape) {
    gfit_array_layout layout = {.type = value_type(shape.element), .rank = shape.rank};
    memcpy(layout.extent, shape.extent, sizeof shape.extent);
    return layout;
}

static bool all_finite(gfit_element element, const void *values, size_t bytes) {
    int others = 0; /* no early exit, so that the loops become vector code */
    if (element == GFIT_F32) {
        const float *floats = values;
        for (size_t i = 0; i < bytes / sizeof *floats; i++)
            others |= !(fabsf(floats[i]) <= FLT_MAX);
    } else if (element == GFIT_F64) {
        const double *doubles = values;
        for (size_t i = 0; i < bytes / sizeof *doubles; i++)
            others |= !(fabs(doubles[i]) <= DBL_MAX);
    }
    return !others;
}

static gfit_status name_member(const char *name, char member[MEMBER_NAME_ROOM], gfit_error *error) {
    if (snprintf(member, MEMBER_NAME_ROOM, "%s.npy", name) < MEMBER_NAME_ROOM) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "the array name %s is too long", name);
}

static gfit_status check_size(const char *name, size_t bytes, gfit_error *error) {
    if (bytes <= GFIT_ARRAY_MAX_BYTES) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: larger than the limit of %zu bytes an array", name,
                     GFIT_ARRAY_MAX_BYTES);
}

gfit_status gfit_archive_writer_new(gfit_archive_writer **out, gfit_error *error) {
    *out = calloc(1, sizeof **out);
    return *out ? GFIT_OK : gfit_fail_memory(error);
}

gfit_status gfit_archive_put(gfit_archive_writer *writer, const char *name, gfit_shape shape,
                             const void *values, gfit_error *error) {
    const gfit_array_layout layout = layout_of(shape);
    pending_array array = {.values = values, .size = gfit_array_bytes(&layout)};
    GFIT_TRY(name_member(name, array.name, error));
    /* What could not be read back is never written. */
    GFIT_TRY(check_size(array.name, array.size, error));
    if (!all_finite(shape.element, values, array.size))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "%s: a value is not finite", array.name);
    gfit_npy_write_header(&layout, array.header);

    pending_array *arrays =
        gfit_grow(writer->arrays, &writer->capacity, writer->count + 1, sizeof *arrays);
    if (!arrays) return gfit_fail_memory(error);
    writer->arrays = arrays;
    arrays[writer->count++] = array;
    return GFIT_OK;
}

static gfit_status write_members(const gfit_archive_writer *writer, const char *manifest,
                                 gfit_archive_target target, gfit_error *error) {
    if (strlen(manifest) > MAX_MANIFEST_BYTES)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %s would be larger than the limit of %d bytes",
                         target.path ? target.path : IN_MEMORY, MANIFEST, MAX_MANIFEST_BYTES);
    const size_t count = 1 + writer->count;
    gfit_zip_member *members = calloc(count, sizeof *members);
    if (!members) return gfit_fail_memory(error);
    members[0] = (gfit_zip_member){.name = MANIFEST,
                                   .body = manifest,
                                   .body_size = strlen(manifest),
                                   .deflate = target.deflate};
    for (size_t i = 0; i < writer->count; i++) {
        const pending_array *array = &writer->arrays[i];
        members[1 + i] = (gfit_zip_member){array->name,          array->header, array->values,
                                           sizeof array->header, array->size,   target.deflate};
    }
    const gfit_status status =
        target.path ? gfit_zip_write(target.path, members, count, error)
                    : gfit_zip_write_bytes(members, count, target.bytes, target.size, error);
    free(members);
    return status;
}

/* json_dumps would use the allocator that the host may have given Jansson. */
char *gfit_manifest_text(const json_t *manifest) {
    const size_t size = json_dumpb(manifest, NULL, 0, JSON_INDENT(2));
    char *text = size ? calloc(size + 1, 1) : NULL;
    if (text && json_dumpb(manifest, text, size, JSON_INDENT(2)) == size) return text;
    free(text);
    return NULL;
}

gfit_status gfit_archive_write(gfit_archive_writer *writer, const json_t *manifest,
                               gfit_archive_target target, gfit_error *error) {
    const char *format = json_string_value(json_object_get(manifest, "format"));
    if (target.path) GFIT_TRY(gfit_archive_check_replaceable(target.path, format, error));
    char *text = gfit_manifest_text(manifest);
    if (!text) return gfit_fail_memory(error);
    const gfit_status status = write_members(writer, text, target, error);
    free(text);
    return status;
}

void gfit_archive_writer_free(gfit_archive_writer *writer) {
    if (!writer) return;
    free(writer->arrays);
    free(writer);
}

static gfit_status fail_foreign(const char *path, const char *format, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: not a %s file (a .npz with a %s)", path, format,
                     MANIFEST);
}

/* Tells a file of another kind from a damaged one, which libzip does not. */
static gfit_status check_signature(const char *path, const char *format, gfit_error *error) {
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(path, &stream, error));
    const bool is_zip = gfit_is_zip(gfit_stream_head(stream));
    gfit_stream_close(stream);
    return is_zip ? GFIT_OK : fail_foreign(path, format, error);
}

static gfit_status open_zip(gfit_archive *archive, gfit_archive_origin origin, const char *format,
                            gfit_error *error) {
    if (origin.path) {
        GFIT_TRY(check_signature(origin.path, format, error));
        return gfit_zip_open(origin.path, &archive->zip, error);
    }
    if (!gfit_is_zip((gfit_head){origin.bytes, origin.size}))
        return fail_foreign(archive->path, format, error);
    return gfit_zip_open_bytes(origin.bytes, origin.size, archive->path, &archive->zip, error);
}

static gfit_status read_manifest(gfit_archive *archive, gfit_error *error) {
    gfit_stream *stream;
    GFIT_TRY(gfit_zip_open_member(archive->zip, archive->path, MANIFEST, &stream, error));
    uint8_t *text;
    size_t size;
    const gfit_status status =
        gfit_stream_read_all(stream, MAX_MANIFEST_BYTES, &text, &size, error);
    gfit_stream_close(stream);
    if (status != GFIT_OK) return status;
    json_error_t cause;
    archive->manifest = json_loadb((const char *)text, size, 0, &cause);
    free(text);
    if (archive->manifest) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: line %d of %s is not JSON", archive->path,
                     cause.line, MANIFEST);
}

static gfit_status check_format(const gfit_archive *archive, const char *format, int newest_version,
                                gfit_error *error) {
    const char *found = json_string_value(json_object_get(archive->manifest, "format"));
    const long long version =
        json_integer_value(json_object_get(archive->manifest, "format_version"));
    if (!found) return fail_foreign(archive->path, format, error);
    if (strcmp(found, format) != 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: a %.40s file, where a %s file is needed",
                         archive->path, found, format);
    if (version < 1)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: %s has no valid format_version",
                         archive->path, MANIFEST);
    if (version > newest_version)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: format version %lld is newer than this glyphfit, which reads up to "
                         "version %d; upgrade glyphfit",
                         archive->path, version, newest_version);
    return GFIT_OK;
}

static gfit_status load(gfit_archive *archive, gfit_archive_origin origin, const char *format,
                        int newest_version, gfit_error *error) {
    archive->path = strdup(origin.path ? origin.path : IN_MEMORY);
    if (!archive->path) return gfit_fail_memory(error);
    GFIT_TRY(open_zip(archive, origin, format, error));
    if (zip_name_locate(archive->zip, MANIFEST, 0) < 0)
        return fail_foreign(archive->path, format, error);
    GFIT_TRY(read_manifest(archive, error));
    return check_format(archive, format, newest_version, error);
}

gfit_status gfit_archive_open(gfit_archive_origin origin, const char *format, int newest_version,
                              gfit_archive **out, gfit_error *error) {
    *out = calloc(1, sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    const gfit_status status = load(*out, origin, format, newest_version, error);
    if (status != GFIT_OK) {
        gfit_archive_close(*out);
        *out = NULL;
    }
    return status;
}

gfit_status gfit_archive_check_replaceable(const char *path, const char *format,
                                           gfit_error *error) {
    if (!gfit_holds_data(path)) return GFIT_OK;
    /* To a reader, the bare name of this file means standard input. */
    const gfit_archive_origin origin = {.path = strcmp(path, GFIT_STANDARD_INPUT) ? path : "./-"};
    gfit_archive *archive;
    const gfit_status status = gfit_archive_open(origin, format, INT_MAX, &archive, error);
    gfit_archive_close(archive);
    if (status != GFIT_BAD_INPUT) return status;
    return gfit_fail(
        error, GFIT_BAD_ARGUMENT,
        "%s: exists, and is no readable %s file, so it is not replaced; choose another name, "
        "or remove it",
        path, format);
}

const char *gfit_archive_path(const gfit_archive *archive) {
    return archive->path;
}

json_t *gfit_archive_manifest(const gfit_archive *archive) {
    return archive->manifest;
}

bool gfit_archive_has(gfit_archive *archive, const char *name) {
    char member[MEMBER_NAME_ROOM];
    return name_member(name, member, NULL) == GFIT_OK &&
           zip_name_locate(archive->zip, member, 0) >= 0;
}

static bool has_shape(const gfit_array_layout *layout, const gfit_shape *shape) {
    const gfit_value_type type = value_type(shape->element);
    bool same = layout->type.kind == type.kind && layout->type.size == type.size &&
                layout->type.big_endian == type.big_endian && !layout->column_order &&
                layout->rank == shape->rank;
    /* An extent is bounded by itself too, since an empty array's size says nothing of it. */
    for (int axis = 0; same && axis < shape->rank; axis++)
        same = shape->extent[axis] == GFIT_ANY_EXTENT ? layout->extent[axis] <= GFIT_ARRAY_MAX_BYTES
                                                      : layout->extent[axis] == shape->extent[axis];
    return same;
}

/* *values is the caller's to free whatever happens. */
static gfit_status read_array(gfit_stream *stream, gfit_shape *shape, uint8_t **values,
                              gfit_error *error) {
    const char *name = gfit_stream_name(stream);
    gfit_array_layout layout;
    GFIT_TRY(gfit_npy_read_header(stream, &layout, error));
    const size_t bytes = gfit_array_bytes(&layout);
    GFIT_TRY(check_size(name, bytes, error));
    if (!has_shape(&layout, shape))
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: corrupt: %s values of type %c%zu do not fit the rest of the file",
                         name, gfit_array_shape_text(&layout).text, (char)layout.type.kind,
                         layout.type.size);
    GFIT_TRY(gfit_stream_read_rest(stream, bytes, values, error));
    if (!all_finite(shape->element, *values, bytes))
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: a value is not finite", name);
    memcpy(shape->extent, layout.extent, sizeof shape->extent);
    return GFIT_OK;
}

void *gfit_archive_get(gfit_archive *archive, const char *name, gfit_shape *shape,
                       gfit_status *status, gfit_error *error) {
    char member[MEMBER_NAME_ROOM];
    gfit_stream *stream = NULL;
    uint8_t *values = NULL;
    if (*status == GFIT_OK) *status = name_member(name, member, error);
    if (*status == GFIT_OK)
        *status = gfit_zip_open_member(archive->zip, archive->path, member, &stream, error);
    if (*status == GFIT_OK) *status = read_array(stream, shape, &values, error);
    gfit_stream_close(stream);
    if (*status == GFIT_OK) return values;
    free(values);
    return NULL;
}

void gfit_archive_close(gfit_archive *archive) {
    if (!archive) return;
    if (archive->zip) zip_discard(archive->zip);
    json_decref(archive->manifest);
    free(archive->path);
    free(archive);
}

void gfit_bytes_free(void *bytes) {
    free(bytes);
}
