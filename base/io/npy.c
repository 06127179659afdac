/* A file starts with a magic string, two version bytes, and the little-endian length of a Python
 * literal such as {'descr': '<f4', 'fortran_order': False, 'shape': (100, 28, 28), }. */
#include "base/io/npy.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t MAGIC[] = {0x93, 'N', 'U', 'M', 'P', 'Y'};

enum {
    VERSION_BYTES = 2,
    NEWEST_VERSION = 3,
    MAX_LITERAL_BYTES = 10000, /* NumPy's own limit */
    MAX_TEXT_CHARACTERS = 4096,
};

static const char CORRUPT[] = "the .npy header is corrupt";
static const char PICKLED[] = "the array holds pickled Python objects; convert it with "
                              ".astype('uint8') or, if it holds labels, .astype(str)";

bool gfit_is_npy(gfit_head head) {
    return gfit_head_starts_with(head, MAGIC, sizeof MAGIC);
}

/* Each take_ function skips white space, then moves *at past what it takes, if that is there. */
static bool take(const char **at, const char *token) {
    *at += strspn(*at, " \t\r\n");
    const size_t length = strlen(token);
    if (strncmp(*at, token, length) != 0) return false;
    *at += length;
    return true;
}

static bool take_quote(const char **at) {
    return take(at, "'") || take(at, "\"");
}

static bool take_key(const char **at, const char *key) {
    const char *after = *at;
    if (!take_quote(&after) || !take(&after, key) || !take_quote(&after) || !take(&after, ":"))
        return false;
    *at = after;
    return true;
}

static bool take_count(const char **at, size_t *count) {
    take(at, "");
    if (**at < '0' || **at > '9') return false;
    char *end;
    errno = 0;
    *count = strtoul(*at, &end, 10);
    *at = end;
    take(at, "L"); /* as Python 2 wrote long integers */
    return errno == 0;
}

static bool is_readable(gfit_kind kind, size_t width) {
    const bool is_word = width == 2 || width == 4 || width == 8;
    switch (kind) {
    case GFIT_KIND_BOOLEAN:
        return width == 1;
    case GFIT_KIND_SIGNED:
    case GFIT_KIND_UNSIGNED:
        return width == 1 || is_word;
    case GFIT_KIND_FLOAT:
        return is_word;
    case GFIT_KIND_BYTES:
    case GFIT_KIND_UNICODE:
        return width >= 1 && width <= MAX_TEXT_CHARACTERS;
    }
    return false;
}

/* The parse_ functions return what is wrong, or null. */
static const char *parse_type(const char **at, gfit_value_type *type) {
    static const char unreadable[] =
        "the array holds neither plain numbers nor text; convert it with .astype('float32')";
    if (take(at, "[")) return unreadable;
    if (!take_quote(at)) return CORRUPT;
    type->big_endian = take(at, ">");
    if (!type->big_endian && !take(at, "<") && !take(at, "|")) {
        take(at, "="); /* this machine's order, as no mark is too */
        type->big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    }
    if (take(at, "O")) {
        take_count(at, &type->size);
        return take_quote(at) ? PICKLED : CORRUPT;
    }
    if (!**at) return CORRUPT;
    type->kind = (gfit_kind) * (*at)++;
    if (!take_count(at, &type->size) || !take_quote(at) || !is_readable(type->kind, type->size))
        return unreadable;
    if (type->kind == GFIT_KIND_UNICODE) type->size *= sizeof(uint32_t);
    return NULL;
}

static const char *parse_order(const char **at, bool *column_order) {
    *column_order = take(at, "True");
    return *column_order || take(at, "False") ? NULL : CORRUPT;
}

static const char *parse_shape(const char **at, gfit_array_layout *layout) {
    if (!take(at, "(")) return CORRUPT;
    for (layout->rank = 0; !take(at, ")"); take(at, ",")) {
        size_t extent;
        if (!take_count(at, &extent)) return CORRUPT;
        if (layout->rank == GFIT_ARRAY_MAX_RANK)
            return "the array has more than 4 axes; reshape it to N x H x W";
        layout->extent[layout->rank++] = extent;
    }
    return NULL;
}

static const char *parse_literal(const char *at, gfit_array_layout *layout) {
    bool has_type = false, has_order = false, has_shape = false, pickled = false;
    if (!take(&at, "{")) return CORRUPT;
    for (; !take(&at, "}"); take(&at, ",")) {
        const char *fault = CORRUPT;
        if (take_key(&at, "descr")) {
            fault = parse_type(&at, &layout->type);
            has_type = true;
        } else if (take_key(&at, "fortran_order")) {
            fault = parse_order(&at, &layout->column_order);
            has_order = true;
        } else if (take_key(&at, "shape")) {
            fault = parse_shape(&at, layout);
            has_shape = true;
        }
        pickled |= fault == PICKLED;
        if (fault && fault != PICKLED) return fault;
    }
    if (pickled) return PICKLED;
    return has_type && has_order && has_shape ? NULL : CORRUPT;
}

gfit_status gfit_npy_read_header(gfit_stream *stream, gfit_array_layout *layout,
                                 gfit_error *error) {
    const char *name = gfit_stream_name(stream);
    *layout = (gfit_array_layout){0};
    if (!gfit_is_npy(gfit_stream_head(stream)))
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: not a .npy array", name);
    uint8_t start[sizeof MAGIC + VERSION_BYTES], length_bytes[sizeof(uint32_t)];
    GFIT_TRY(gfit_stream_read(stream, start, sizeof start, error));
    const int version = start[sizeof MAGIC];
    if (version < 1 || version > NEWEST_VERSION)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: unknown .npy version %d", name, version);

    const gfit_value_type length_type = {
        .kind = GFIT_KIND_UNSIGNED, .size = version == 1 ? sizeof(uint16_t) : sizeof(uint32_t)};
    GFIT_TRY(gfit_stream_read(stream, length_bytes, length_type.size, error));
    const size_t length = gfit_value_bits(length_type, length_bytes);
    if (length > MAX_LITERAL_BYTES)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %s", name, CORRUPT);

    char literal[MAX_LITERAL_BYTES + 1] = {0};
    GFIT_TRY(gfit_stream_read(stream, literal, length, error));
    const char *fault = parse_literal(literal, layout);
    return fault ? gfit_fail(error, GFIT_BAD_INPUT, "%s: %s", name, fault) : GFIT_OK;
}

void gfit_npy_write_header(const gfit_array_layout *layout, uint8_t header[GFIT_NPY_HEADER_BYTES]) {
    enum { ROOM = GFIT_NPY_HEADER_BYTES - sizeof MAGIC - VERSION_BYTES - sizeof(uint16_t) };
    const uint8_t version_and_length[] = {1, 0, ROOM, 0};
    memcpy(header, MAGIC, sizeof MAGIC);
    memcpy(header + sizeof MAGIC, version_and_length, sizeof version_and_length);

    char *literal = (char *)header + GFIT_NPY_HEADER_BYTES - ROOM;
    int length = snprintf(literal, ROOM, "{'descr': '%c%c%zu', 'fortran_order': %s, 'shape': (",
                          layout->type.big_endian ? '>' : '<', (char)layout->type.kind,
                          layout->type.size, layout->column_order ? "True" : "False");
    for (int axis = 0; axis < layout->rank; axis++)
        length += snprintf(literal + length, (size_t)(ROOM - length), "%zu,", layout->extent[axis]);
    length += snprintf(literal + length, (size_t)(ROOM - length), ")}");
    memset(literal + length, ' ', (size_t)(ROOM - length));
    literal[ROOM - 1] = '\n';
}
