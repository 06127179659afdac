#include "cli/density_samples.h"

#include "base/context.h"
#include "base/grow.h"
#include "base/io/csv.h"
#include "base/text.h"
#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A name such as a11 has one digit for the row and one for the column. */
enum { MAX_NAMED_ORDER = 9 };

static const char WEIGHTS_REMEDY[] = "give --weights COLUMN, or --weights none to weigh each row 1";

typedef struct {
    const char *path, *weights;
    const char *remembered; /* what stands in for `weights`: see gfit_density_weights_name */
    const gfit_context *context;
    const gfit_density_options *options;
    size_t wanted_width;       /* 0 for any */
    const gfit_density *named; /* whose columns have names; or null */
    gfit_csv *csv;
    const gfit_csv_row *row; /* the next to be read */
    size_t width, columns[GFIT_DENSITY_MAX_WIDTH], weight_column;
} reader;

typedef struct {
    char text[4];
} entry_name;

/* Of a matrix's entry, counting from 0. */
static entry_name name_of(size_t row, size_t column) {
    return (entry_name){{'a', (char)('1' + row), (char)('1' + column)}};
}

static size_t entry_column(const gfit_csv *csv, size_t row, size_t column) {
    return gfit_csv_find(csv, name_of(row, column).text);
}

/* The side of the square that the header's names span, or 0 if it names no matrix. Vectors named
 * a1, a2, ... have an a11 too, but also an a10. */
static size_t named_order(const gfit_csv *csv) {
    if (entry_column(csv, 0, 0) == GFIT_CSV_NO_COLUMN) return 0;
    if (gfit_csv_find(csv, "a10") != GFIT_CSV_NO_COLUMN) return 0;
    size_t order = 1;
    while (order < MAX_NAMED_ORDER && (entry_column(csv, 0, order) != GFIT_CSV_NO_COLUMN ||
                                       entry_column(csv, order, 0) != GFIT_CSV_NO_COLUMN))
        order++;
    return order;
}

static bool has_shift(const gfit_density_options *options) {
    return options->group != GFIT_GROUP_LINEAR && options->group != GFIT_GROUP_ROTATION;
}

static gfit_status take_column(reader *in, const char *name, gfit_error *error) {
    in->columns[in->width] = gfit_csv_find(in->csv, name);
    if (in->columns[in->width++] != GFIT_CSV_NO_COLUMN) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: the header names a11 but not %s", in->path, name);
}

/* A shift has names of its own, or is the last column of a matrix that may lack its last row. */
static gfit_status take_named_columns(reader *in, size_t order, gfit_error *error) {
    static const char *const shift_names[] = {"tx", "ty", "tz"};
    const bool shifted = has_shift(in->options);
    const bool apart =
        shifted &&
        (order == 2 || (order == 3 && gfit_csv_find(in->csv, "tx") != GFIT_CSV_NO_COLUMN));
    const size_t rows =
        order - (shifted && !apart && entry_column(in->csv, order - 1, 0) == GFIT_CSV_NO_COLUMN);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < order; column++)
            GFIT_TRY(take_column(in, name_of(row, column).text, error));
        if (apart) GFIT_TRY(take_column(in, shift_names[row], error));
    }
    return GFIT_OK;
}

/* pandas heads columns that have no names 0, 1, 2 and so on. */
static bool counts_from_zero(const gfit_csv_row *row, size_t first) {
    for (size_t column = first; column < row->used; column++) {
        char number[32];
        snprintf(number, sizeof number, "%zu", column - first);
        if (strcmp(gfit_csv_field(row, column), number) != 0) return false;
    }
    return row->used > 1;
}

/* pandas and R write the row's number first, under an empty name. */
static gfit_status take_all_columns(reader *in, gfit_error *error) {
    const gfit_csv_row *header = gfit_csv_header(in->csv);
    const bool unnamed = gfit_csv_field(header ? header : in->row, 0)[0] == '\0';
    const bool numbered = !header && counts_from_zero(in->row, unnamed);
    const size_t first = unnamed && (header || numbered);
    if (numbered && unnamed) GFIT_TRY(gfit_csv_next(in->csv, &in->row, error));
    if (numbered && !unnamed)
        gfit_note(in->context,
                  "%s: line %zu is taken as a sample; remove it if it numbers the columns",
                  in->path, in->row->line);
    in->width = gfit_csv_columns(in->csv) - first -
                (in->weight_column != GFIT_CSV_NO_COLUMN && in->weight_column >= first);
    if (in->width > GFIT_DENSITY_MAX_WIDTH)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %zu numbers a row are past the limit of %d",
                         in->path, in->width, GFIT_DENSITY_MAX_WIDTH);
    for (size_t k = 0, column = first; k < in->width; column++)
        if (column != in->weight_column) in->columns[k++] = column;
    return GFIT_OK;
}

/* Takes the columns that the density names. If some are missing, position must do, unless one of
 * the others has moved. */
static gfit_status follow_names(reader *in, gfit_error *error) {
    const char *missing = NULL;
    size_t columns[GFIT_DENSITY_MAX_WIDTH];
    bool moved = false;
    for (size_t k = 0; k < in->wanted_width; k++) {
        const char *name = gfit_density_column_name(in->named, k);
        columns[k] = gfit_csv_find(in->csv, name);
        if (columns[k] == GFIT_CSV_NO_COLUMN)
            missing = name;
        else
            moved |= k >= in->width || columns[k] != in->columns[k];
    }
    if (missing && moved)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: line %zu: no column is headed \"%s\", as one of the density's is",
                         in->path, gfit_csv_header(in->csv)->line, missing);
    if (!missing) {
        in->width = in->wanted_width;
        memcpy(in->columns, columns, in->width * sizeof *columns);
    } else if (in->width == in->wanted_width) {
        gfit_note(in->context, "%s: no column is headed \"%s\", so they are taken in their order",
                  in->path, missing);
    }
    return GFIT_OK;
}

/* Only plain vectors need them: a matrix's entries have fixed names. */
static gfit_status keep_names(const reader *in, cli_samples *samples, gfit_error *error) {
    const gfit_csv_row *header = gfit_csv_header(in->csv);
    if (!header || in->options->space != GFIT_SPACE_VECTOR) return GFIT_OK;
    for (size_t k = 0, number; k < in->width; k++)
        if (!gfit_string_set_add(&samples->names, gfit_csv_field(header, in->columns[k]), &number))
            return gfit_fail_memory(error);
    return GFIT_OK;
}

/* By its heading, its number from 1, or as the first or last. */
static size_t find_column(const gfit_csv *csv, const char *name) {
    const size_t headed = gfit_csv_find(csv, name), columns = gfit_csv_columns(csv);
    uint64_t number;
    if (headed != GFIT_CSV_NO_COLUMN) return headed;
    if (strcmp(name, "first") == 0) return 0;
    if (strcmp(name, "last") == 0) return columns - 1;
    return cli_parse_whole(name, &number) && number >= 1 && number <= columns ? (size_t)number - 1
                                                                              : GFIT_CSV_NO_COLUMN;
}

/* A place that was remembered says nothing of a file that has headings. */
static gfit_status find_remembered_weights(reader *in, gfit_error *error) {
    const char *name = in->remembered;
    if (!*name && gfit_csv_columns(in->csv) <= in->wanted_width) return GFIT_OK;
    if (!*name)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: the density has weights, but does not say from which column; %s",
                         in->path, WEIGHTS_REMEDY);
    in->weight_column =
        gfit_csv_header(in->csv) ? gfit_csv_find(in->csv, name) : find_column(in->csv, name);
    if (in->weight_column != GFIT_CSV_NO_COLUMN) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: there is no column '%s', which the density's weights came from; %s",
                     in->path, name, WEIGHTS_REMEDY);
}

static gfit_status find_weights(reader *in, gfit_error *error) {
    in->weight_column = GFIT_CSV_NO_COLUMN;
    if (!in->weights) return in->remembered ? find_remembered_weights(in, error) : GFIT_OK;
    in->weight_column = find_column(in->csv, in->weights);
    if (in->weight_column != GFIT_CSV_NO_COLUMN || strcmp(in->weights, "none") == 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: there is no column '%s' to take `weights` from",
                     in->path, in->weights);
}

/* A heading finds the column again even if it has moved. Without one, its place must do. */
static gfit_status keep_weights_name(const reader *in, cli_samples *samples, gfit_error *error) {
    if (in->weight_column == GFIT_CSV_NO_COLUMN) return GFIT_OK;
    const gfit_csv_row *header = gfit_csv_header(in->csv);
    const char *heading = header ? gfit_csv_field(header, in->weight_column) : "";
    const bool headed = !gfit_label_fault(heading, strlen(heading)) &&
                        gfit_csv_find(in->csv, heading) == in->weight_column;
    char place[32] = "last";
    if (in->weight_column + 1 < gfit_csv_columns(in->csv))
        snprintf(place, sizeof place, "%zu", in->weight_column + 1);
    samples->weights_name = strdup(headed ? heading : place);
    return samples->weights_name ? GFIT_OK : gfit_fail_memory(error);
}

/* A homogeneous matrix is the same sample with its last row or without. */
static size_t full_width(const reader *in, size_t width) {
    if (!has_shift(in->options)) return width;
    return width == 2 * 3 ? 3 * 3 : width == 3 * 4 ? 4 * 4 : width;
}

static gfit_status choose_columns(reader *in, gfit_error *error) {
    GFIT_TRY(find_weights(in, error));
    const size_t order = named_order(in->csv);
    GFIT_TRY(order > 0 ? take_named_columns(in, order, error) : take_all_columns(in, error));
    if (in->named && gfit_csv_header(in->csv)) GFIT_TRY(follow_names(in, error));
    if (in->wanted_width != 0 && full_width(in, in->width) != full_width(in, in->wanted_width))
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %zu numbers a row, but the density takes %zu",
                         in->path, in->width, in->wanted_width);
    return cli_blame_data(gfit_density_check(NULL, in->width, in->options, error), in->path, error);
}

/* A spreadsheet's last row, whose name would go unseen in a column that is not taken. */
static bool is_row_of_totals(const reader *in) {
    return gfit_csv_find(in->csv, "label") != 0 &&
           gfit_is_one_of(gfit_csv_field(in->row, 0), (const char *[]){"total", "totals", NULL});
}

static gfit_status read_weight(reader *in, cli_samples *samples, size_t *capacity,
                               gfit_error *error) {
    double *weights = gfit_grow(samples->weights, capacity, samples->count + 1, sizeof *weights);
    if (!weights) return gfit_fail_memory(error);
    samples->weights = weights;
    GFIT_TRY(gfit_csv_number(in->csv, in->weight_column, weights + samples->count, error));
    if (weights[samples->count] >= 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu: the weight is negative", in->path,
                     in->row->line);
}

static gfit_status read_rows(reader *in, cli_samples *samples, gfit_error *error) {
    GFIT_TRY(gfit_csv_next(in->csv, &in->row, error));
    GFIT_TRY(choose_columns(in, error));
    GFIT_TRY(keep_weights_name(in, samples, error));
    if (!in->wanted_width) GFIT_TRY(keep_names(in, samples, error));
    const size_t width = samples->width = in->wanted_width ? in->wanted_width : in->width;
    for (size_t capacity = 0, weight_capacity = 0; in->row; samples->count++) {
        double *values =
            gfit_grow(samples->values, &capacity, samples->count + 1, width * sizeof *values);
        if (!values) return gfit_fail_memory(error);
        samples->values = values;
        double sample[GFIT_DENSITY_MAX_WIDTH];
        for (size_t k = 0; k < in->width; k++)
            GFIT_TRY(gfit_csv_number(in->csv, in->columns[k], &sample[k], error));
        for (size_t k = in->width; k < width; k++) sample[k] = k + 1 == width; /* the last row */
        memcpy(values + samples->count * width, sample, width * sizeof *values);
        if (samples->weights_name) GFIT_TRY(read_weight(in, samples, &weight_capacity, error));
        const gfit_status status =
            is_row_of_totals(in)
                ? gfit_fail(error, GFIT_BAD_INPUT, "a row of totals is no sample; remove it")
                : gfit_density_check(sample, in->width, in->options, error);
        if (status != GFIT_OK)
            return gfit_fail_at(error, status, "%s: line %zu", in->path, in->row->line);
        GFIT_TRY(gfit_csv_next(in->csv, &in->row, error));
    }
    if (samples->count > 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: there are no samples", in->path);
}

static gfit_status read_file(reader *in, cli_samples *samples, gfit_error *error) {
    *samples = (cli_samples){0};
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(in->path, &stream, error));
    gfit_status status = gfit_csv_open(stream, NULL, in->context, &in->csv, error);
    if (status == GFIT_OK) status = read_rows(in, samples, error);
    gfit_csv_close(in->csv);
    gfit_stream_close(stream);
    return status;
}

gfit_status cli_samples_read(const char *path, const char *weights,
                             const gfit_density_options *options, const gfit_context *context,
                             cli_samples *samples, gfit_error *error) {
    return read_file(
        &(reader){.path = path, .weights = weights, .context = context, .options = options},
        samples, error);
}

gfit_status cli_samples_read_for(const char *path, const char *weights, const char *remembered,
                                 const gfit_density *density, const gfit_context *context,
                                 cli_samples *samples, gfit_error *error) {
    reader in = {.path = path,
                 .weights = weights,
                 .remembered = remembered,
                 .context = context,
                 .options = gfit_density_options_of(density),
                 .named = gfit_density_column_name(density, 0) ? density : NULL,
                 .wanted_width = gfit_density_width(density)};
    return read_file(&in, samples, error);
}

void cli_samples_free(cli_samples *samples) {
    free(samples->values);
    free(samples->weights);
    free(samples->weights_name);
    gfit_string_set_clear(&samples->names);
}
