#include "data/array/pixel_csv.h"

#include "data/array/pixel_columns.h"
#include "data/array/stack.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_COUNTING_COLUMNS = 16, /* a shorter count upwards might be an image */
    ROWS_BETWEEN_CHECKS = 256,
};

/* Evidence about a guessed label column: in how many rows the first and the last of the columns
 * stand out. A corner pixel is mostly like the pixels near it, and a label is not. */
typedef struct {
    size_t rows, first, last;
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

/* Whether `value` is far from pixels that are close to one another: the next few from `near` in the
 * direction `step`, and the one a row further. */
static bool stands_out(double value, const float *near, ptrdiff_t step,
                       const gfit_pixel_columns *columns) {
    enum { NEIGHBOURS = 4, CONTRAST = 4 };
    if (columns->count <= columns->width + NEIGHBOURS) return false;
    float least = near[step * ((ptrdiff_t)columns->width - 1)], most = least;
    for (ptrdiff_t i = 0; i < NEIGHBOURS; i++) {
        least = fminf(least, near[step * i]);
        most = fmaxf(most, near[step * i]);
    }
    return !(fabs(value - *near) <= CONTRAST * ((double)most - least));
}

static void observe_ends(pixel_csv *file, const gfit_csv_row *row, const float *pixels) {
    const gfit_pixel_columns *columns = &file->columns;
    column_ends *ends = &file->ends;
    const bool labelled = columns->label != GFIT_CSV_NO_COLUMN;
    double first = pixels[0];
    if (labelled && !gfit_parse_number(gfit_csv_field(row, columns->label), '.', &first))
        first = NAN;
    if (ends->rows++ == 0) ends->first_value = first;
    ends->first_varies |= first != ends->first_value;
    ends->first += stands_out(first, pixels + !labelled, 1, columns);
    if (columns->count > 1)
        ends->last +=
            stands_out(pixels[columns->count - 1], pixels + columns->count - 2, -1, columns);
}

static gfit_status check_ends(const pixel_csv *file, bool ended, gfit_error *error) {
    const column_ends *ends = &file->ends;
    const char *name = gfit_stream_name(file->stream);
    /* Of two balanced classes, only the one that is not 0 stands out. */
    const bool first_often = 3 * ends->first > ends->rows, last_often = 3 * ends->last > ends->rows;
    if (file->columns.label == GFIT_CSV_NO_COLUMN) {
        if (!(first_often && ends->first_varies) && !(last_often && ends->last > 1)) return GFIT_OK;
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: the %s column looks like labels, which leaves %zu columns of pixels, "
                         "one short of an image; if it is a pixel, set `label_column` to none",
                         name, first_often ? "first" : "last", file->columns.count - 1);
    }
    const bool first_is_paper = ended && !ends->first && !ends->first_varies;
    if (first_often || !(last_often || (first_is_paper && ends->last))) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: the labels seem to be in the last column and not the first; say which "
                     "with `label_column` first or `label_column` last",
                     name);
}

static gfit_status read_label(const pixel_csv *file, const gfit_csv_row *row, gfit_labels *labels,
                              gfit_error *error) {
    const gfit_status status =
        gfit_labels_append_cell(labels, gfit_csv_field(row, file->columns.label), error);
    if (status == GFIT_OK) return status;
    return gfit_fail_at(error, status, "%s: line %zu", gfit_stream_name(file->stream), row->line);
}

static gfit_status next_row(pixel_csv *file, float *pixels, gfit_labels *labels, bool *ended,
                            gfit_error *error) {
    const gfit_csv_row *row = file->waiting;
    file->waiting = NULL;
    if (!row) GFIT_TRY(gfit_csv_next(file->csv, &row, error));
    *ended = !row;
    if (*ended || file->ends.rows % ROWS_BETWEEN_CHECKS == 0)
        GFIT_TRY(check_ends(file, *ended, error));
    if (*ended) return GFIT_OK;

    for (size_t i = 0; i < file->columns.count; i++) {
        double value;
        GFIT_TRY(gfit_csv_number(file->csv, file->columns.pixels[i].column, &value, error));
        pixels[i] = (float)(fabs(value) <= FLT_MAX ? value : copysign(FLT_MAX, value));
    }
    if (file->columns.guessed) observe_ends(file, row, pixels);
    return file->reads_labels ? read_label(file, row, labels, error) : GFIT_OK;
}

/* An image is one row, or as numpy.savetxt writes a matrix, as many rows as it is high. */
static gfit_status next_image(void *handle, void *out, gfit_labels *labels, bool *ended,
                              gfit_error *error) {
    pixel_csv *file = handle;
    const gfit_pixel_columns *columns = &file->columns;
    for (size_t at = 0; at < columns->width * columns->height; at += columns->count) {
        GFIT_TRY(next_row(file, (float *)out + at, labels, ended, error));
        if (*ended && at == 0) break;
        if (*ended)
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: the last image has %zu of its %zu rows",
                             gfit_stream_name(file->stream), at / columns->count, columns->height);
    }
    return GFIT_OK;
}

static void close_file(void *handle) {
    pixel_csv *file = handle;
    gfit_csv_close(file->csv);
    gfit_stream_close(file->stream);
    free(file->columns.pixels);
    free(file);
}

/* pandas heads columns that have no names 0, 1, 2 and so on, and may since have moved them. A run
 * of whole numbers is known by its ends, its length and its sum. */
static bool counts_columns(const gfit_csv_row *row) {
    double count = 0, sum = 0, least = INFINITY, most = -INFINITY, value;
    for (size_t column = 0; column < row->used; column++) {
        if (!gfit_parse_number(gfit_csv_field(row, column), '.', &value)) continue;
        count++;
        sum += value;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    return count >= MIN_COUNTING_COLUMNS && most - least + 1 == count &&
           2 * sum == count * (least + most);
}

static gfit_status start(pixel_csv *file, const gfit_source_options *options,
                         const gfit_context *context, gfit_error *error) {
    const char *name = gfit_stream_name(file->stream);
    GFIT_TRY(gfit_csv_open(file->stream, NULL, context, &file->csv, error));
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
