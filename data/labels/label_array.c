#include "data/labels/label_file.h"

#include "base/error.h"
#include "data/glyph/reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Text is let run one character past the limit, so that it is refused and not cut short. */
typedef struct {
    char text[GFIT_MAX_LABEL_BYTES + 1 + GFIT_UTF8_MAX_BYTES];
    size_t size;
} spelling;

static void spell_text(gfit_value_type type, const uint8_t *value, spelling *out) {
    const bool unicode = type.kind == GFIT_KIND_UNICODE;
    const gfit_value_type unit = {GFIT_KIND_UNSIGNED, unicode ? sizeof(uint32_t) : 1,
                                  type.big_endian};
    size_t end = type.size;
    while (end && !gfit_value_bits(unit, value + end - unit.size)) end -= unit.size;
    out->size = 0;
    for (size_t at = 0; at < end && out->size <= GFIT_MAX_LABEL_BYTES; at += unit.size) {
        const uint32_t code = (uint32_t)gfit_value_bits(unit, value + at);
        if (unicode)
            out->size += gfit_utf8_encode(code, out->text + out->size);
        else
            out->text[out->size++] = (char)code;
    }
}

/* The spell_ functions that can fail return what is wrong, or null. */
static const char *spell_number(gfit_value_type type, const uint8_t *value, spelling *out) {
    uint64_t bits = gfit_value_bits(type, value);
    if (type.kind == GFIT_KIND_FLOAT) {
        const double number = gfit_value_number(type, value);
        if (number != floor(number) || !(fabs(number) < (double)INT64_MAX))
            return "the label is neither a whole number nor text";
        bits = (uint64_t)(int64_t)number;
    }
    const bool negative = type.kind != GFIT_KIND_UNSIGNED && bits > INT64_MAX;
    out->size = (size_t)snprintf(out->text, sizeof out->text, "%s%" PRIu64, negative ? "-" : "",
                                 negative ? -bits : bits);
    return NULL;
}

static const char *spell_one_hot(gfit_value_type type, const uint8_t *row, size_t width,
                                 spelling *out) {
    size_t ones = 0, zeros = 0;
    for (size_t column = 0; column < width; column++) {
        const double number = gfit_value_number(type, row + column * type.size);
        zeros += number == 0;
        if (number == 1 && ++ones == 1)
            out->size = (size_t)snprintf(out->text, sizeof out->text, "%zu", column);
    }
    return ones == 1 && zeros == width - 1 ? NULL : "the row is neither one label nor one-hot";
}

static gfit_status append_row(gfit_value_type type, const uint8_t *row, size_t width,
                              gfit_labels *labels, gfit_error *error) {
    spelling label = {.size = 0};
    const char *fault = NULL;
    if (gfit_value_is_text(type))
        spell_text(type, row, &label);
    else
        fault =
            width > 1 ? spell_one_hot(type, row, width, &label) : spell_number(type, row, &label);
    if (fault) return gfit_fail(error, GFIT_BAD_INPUT, "%s", fault);
    return gfit_labels_append(labels, label.text, label.size, '.', error);
}

/* QMNIST's IDX rows are the label and seven numbers that say where the digit came from. */
static bool is_qmnist_row(gfit_value_type type, const uint8_t *row, size_t width) {
    enum { QMNIST_WIDTH = 8 };
    return width == QMNIST_WIDTH && type.kind == GFIT_KIND_SIGNED && type.size == sizeof(int32_t) &&
           type.big_endian && spell_one_hot(type, row, width, &(spelling){.size = 0});
}

static gfit_status read_rows(gfit_array_reader *array, size_t count, size_t width, uint8_t *row,
                             gfit_labels *labels, gfit_error *error) {
    for (size_t i = 0, used = width; i < count; i++) {
        GFIT_TRY(gfit_array_read(array, row, width, error));
        if (i == 0 && is_qmnist_row(array->layout.type, row, width)) used = 1;
        const gfit_status status = append_row(array->layout.type, row, used, labels, error);
        if (status != GFIT_OK)
            return gfit_fail_at(error, status, "%s: item %zu", gfit_stream_name(array->stream), i);
    }
    return GFIT_OK;
}

gfit_status gfit_labels_read_array(gfit_array_reader *array, size_t images, gfit_labels *labels,
                                   gfit_error *error) {
    const gfit_array_layout *layout = &array->layout;
    size_t count = layout->rank ? layout->extent[0] : 1;
    size_t width = layout->rank == 2 ? layout->extent[1] : 1;
    if (count == 1 && images != 1) { /* a row vector */
        count = width;
        width = 1;
    }
    const size_t max_width = gfit_value_is_text(layout->type) ? 1 : GFIT_MAX_DISTINCT_LABELS;
    if (layout->rank > 2 || width == 0 || width > max_width)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds %s values, which are not labels",
                         gfit_stream_name(array->stream), gfit_array_shape_text(layout).text);
    if (count > GFIT_MAX_IMAGES)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %zu labels are more than the limit of %d",
                         gfit_stream_name(array->stream), count, GFIT_MAX_IMAGES);
    uint8_t *row = malloc(width * layout->type.size);
    if (!row) return gfit_fail_memory(error);
    const gfit_status status = read_rows(array, count, width, row, labels, error);
    free(row);
    return status;
}
