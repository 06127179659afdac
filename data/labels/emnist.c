#include "data/labels/emnist.h"

#include "base/io/csv.h"
#include "base/text.h"
#include "data/labels/names.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char PREFIX[] = "emnist-";

bool gfit_is_named_as_emnist(const char *path) {
    return strncmp(gfit_base_name(path), PREFIX, strlen(PREFIX)) == 0;
}

static bool is_code(double value) {
    return value >= 0 && value <= UINT32_MAX && value == floor(value);
}

/* A row is a class's number and its character's code. A second code, the lower case of a class
 * that has both cases, is not used. */
static gfit_status add_row(const double values[2], gfit_emnist_mapping *mapping,
                           gfit_error *error) {
    if (!is_code(values[0]) || !is_code(values[1]))
        return gfit_fail(error, GFIT_BAD_INPUT, "expected a class's number and a character's code");
    char text[sizeof "4294967295"];
    snprintf(text, sizeof text, "%lu", (unsigned long)values[0]);
    size_t number;
    if (!gfit_string_set_add(&mapping->numbers, text, &number)) return gfit_fail_memory(error);
    if (number != mapping->characters.count)
        return gfit_fail(error, GFIT_BAD_INPUT, "class %s is mapped twice", text);
    const size_t size = gfit_utf8_encode((uint32_t)values[1], text);
    return gfit_labels_append(&mapping->characters, text, size, '.', error);
}

static gfit_status read_rows(gfit_csv *csv, const char *path, gfit_emnist_mapping *mapping,
                             gfit_error *error) {
    for (;;) {
        const gfit_csv_row *row;
        GFIT_TRY(gfit_csv_next(csv, &row, error));
        if (!row) return GFIT_OK;
        double values[2] = {NAN, NAN};
        for (size_t column = 0; column < 2 && column < gfit_csv_columns(csv); column++)
            GFIT_TRY(gfit_csv_number(csv, column, &values[column], error));
        const gfit_status status = add_row(values, mapping, error);
        if (status != GFIT_OK) return gfit_fail_at(error, status, "%s: line %zu", path, row->line);
    }
}

gfit_status gfit_emnist_mapping_read(const char *path, const gfit_context *context,
                                     gfit_emnist_mapping *mapping, gfit_error *error) {
    const char *set = gfit_base_name(path) + strlen(PREFIX);
    gfit_name name;
    snprintf(name.text, sizeof name.text, "%.*s-mapping.txt",
             (int)(set + strcspn(set, "-.") - path), path);
    if (access(name.text, F_OK) != 0) {
        gfit_note(context, "%s: no such file, so labels stay EMNIST's class numbers", name.text);
        return GFIT_OK;
    }
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(name.text, &stream, error));
    gfit_csv *csv;
    gfit_status status = gfit_csv_open(stream, NULL, context, &csv, error);
    if (status == GFIT_OK) status = read_rows(csv, name.text, mapping, error);
    gfit_csv_close(csv);
    gfit_stream_close(stream);
    return status;
}

const char *gfit_emnist_character(const gfit_emnist_mapping *mapping, const char *label) {
    if (!mapping->characters.count) return label;
    size_t number;
    if (!gfit_string_set_find(&mapping->numbers, label, &number)) return NULL;
    return gfit_labels_at(&mapping->characters, number);
}

void gfit_emnist_mapping_free(gfit_emnist_mapping *mapping) {
    gfit_string_set_clear(&mapping->numbers);
    gfit_labels_free(&mapping->characters);
}
