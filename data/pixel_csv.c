#include "data/pixel_csv.h"

#include "data/pixel_columns.h"
#include "data/stack.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_COUNTING_COLUMNS = 16, /* a shorter count upwards might be an image */
    ROWS_BETWEEN_CHECKS = 256,
};

/* Evidence against an assumed label column. A corner pixel is mostly like its neighbour and like
 * the same corner of other images; a label is not. */
typedef struct {
    size_t rows, first_stands_out, last_stands_out;
    double first_value;
    bool first_varies;
} column_ends;

typedef struct {
    gfit_stream *stream;
    gfit_csv *csv;
    const gfit_csv_row *waiting; /* read, but not yet handed on */
    gfit_pixel_columns columns;
    bool reads_labels;
    column_ends ends;
} pixel_csv;

static void observe_ends(pixel_csv *file, const gfit_csv_row *row, const float *pixels) {
    column_ends *ends = &file->ends;
    const size_t last = file->columns.count - 1;
    double first;
    if (!gfit_parse_number(gfit_csv_field(row, file->columns.label), '.', &first)) first = NAN;
    if (ends->rows++ == 0) ends->first_value = first;
    ends->first_varies |= first != ends->first_value;
    ends->first_stands_out += (float)first != pixels[0];
    ends->last_stands_out += last > 0 && pixels[last] != pixels[last - 1];
}

static gfit_status check_ends(const pixel_csv *file, gfit_error *error) {
    const column_ends *ends = &file->ends;
    if (ends->first_varies || 2 * ends->first_stands_out >= ends->rows ||
        2 * ends->last_stands_out <= ends->rows)
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: the labels seem to be in the last column and not the first; say which "
                     "with --label-column first or --label-column last",
                     gfit_stream_name(file->stream));
}

static gfit_status read_label(const pixel_csv *file, const gfit_csv_row *row, gfit_labels *labels,
                              gfit_error *error) {
    const char *text = gfit_csv_field(row, file->columns.label);
    const gfit_status status =
        gfit_labels_append(labels, text, strlen(text), strchr(text, ',') ? ',' : '.', error);
    if (status == GFIT_OK) return status;
    return gfit_fail_at(error, status, "%s: line %zu", gfit_stream_name(file->stream), row->line);
}

static gfit_status next_image(void *handle, void *out, gfit_labels *labels, bool *ended,
                              gfit_error *error) {
    pixel_csv *file = handle;
    const gfit_csv_row *row = file->waiting;
    file->waiting = NULL;
    if (!row) GFIT_TRY(gfit_csv_next(file->csv, &row, error));
    *ended = !row;
    if (*ended || file->ends.rows % ROWS_BETWEEN_CHECKS == 0) GFIT_TRY(check_ends(file, error));
    if (*ended) return GFIT_OK;

    float *pixels = out;
    for (size_t i = 0; i < file->columns.count; i++) {
        double value;
        GFIT_TRY(gfit_csv_number(file->csv, file->columns.pixels[i].column, &value, error));
        pixels[i] = (float)(fabs(value) <= FLT_MAX ? value : copysign(FLT_MAX, value));
    }
    if (file->columns.label_assumed) observe_ends(file, row, pixels);
    return file->reads_labels ? read_label(file, row, labels, error) : GFIT_OK;
}

static void close_file(void *handle) {
    pixel_csv *file = handle;
    gfit_csv_close(file->csv);
    gfit_stream_close(file->stream);
    free(file->columns.pixels);
    free(file);
}

/* pandas heads columns that have no names 0, 1, 2 and so on. */
static bool counts_columns(const gfit_csv_row *row) {
    size_t numbers = 0;
    double first = 0, value;
    for (size_t column = 0; column < row->used; column++) {
        if (!gfit_parse_number(gfit_csv_field(row, column), '.', &value)) continue;
        if (!numbers) first = value;
        if (value != first + (double)numbers++) return false;
    }
    return numbers >= MIN_COUNTING_COLUMNS;
}

static gfit_status start(pixel_csv *file, const gfit_source_options *options,
                         const gfit_context *context, gfit_error *error) {
    const char *name = gfit_stream_name(file->stream);
    GFIT_TRY(gfit_csv_open(file->stream, context, &file->csv, error));
    const gfit_csv_row *first, *header = gfit_csv_header(file->csv);
    GFIT_TRY(gfit_csv_next(file->csv, &first, error));
    if (!header && counts_columns(first))
        header = first;
    else
        file->waiting = first;
    GFIT_TRY(gfit_pixel_columns_find(header ? header : first, header != NULL, name, options,
                                     context, &file->columns, error));
    file->reads_labels = !options->ignore_labels && file->columns.label != GFIT_CSV_NO_COLUMN;
    return GFIT_OK;
}

gfit_status gfit_pixel_csv_open(gfit_stream *stream, const char *input,
                                const gfit_source_options *options, const gfit_context *context,
                                gfit_reader **out, gfit_error *error) {
    pixel_csv *file = calloc(1, sizeof *file);
    if (!file) {
        gfit_stream_close(stream);
        return gfit_fail_memory(error);
    }
    file->stream = stream;
    const gfit_status status = start(file, options, context, error);
    if (status != GFIT_OK) {
        close_file(file);
        return status;
    }
    const gfit_stack_supplier supplier = {.height = file->columns.height,
                                          .width = file->columns.width,
                                          .next = next_image,
                                          .close = close_file,
                                          .handle = file};
    return gfit_stack_open(supplier, input, options->ink, out, error);
}
