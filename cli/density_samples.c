#include "cli/density_samples.h"

#include "base/context.h"
#include "base/csv.h"
#include "base/grow.h"
#include "base/text.h"
#include "density/gln.h"
#include "density/samples.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *path;
    const gfit_context *context;
    gfit_space space;
    size_t wanted_width; /* 0 for any */
    gfit_csv *csv;
    const gfit_csv_row *row; /* the next to be read */
    size_t width, columns[GFIT_MAX_WIDTH];
} reader;

/* The column named for a matrix's entry, counting from 0. */
static size_t entry_column(const gfit_csv *csv, size_t row, size_t column) {
    const char name[] = {'a', (char)('1' + row), (char)('1' + column), '\0'};
    return gfit_csv_find(csv, name);
}

/* The side of the square that the header's names span, or 0 if it names no matrix. Vectors named
 * a1, a2, ... have an a11 too, but also an a10. */
static size_t named_order(const gfit_csv *csv) {
    if (entry_column(csv, 0, 0) == GFIT_CSV_NO_COLUMN) return 0;
    if (gfit_csv_find(csv, "a10") != GFIT_CSV_NO_COLUMN) return 0;
    size_t order = 1;
    while (order <= GFIT_MAX_ORDER && (entry_column(csv, 0, order) != GFIT_CSV_NO_COLUMN ||
                                       entry_column(csv, order, 0) != GFIT_CSV_NO_COLUMN))
        order++;
    return order;
}

static gfit_status take_named_columns(reader *in, size_t order, gfit_error *error) {
    for (in->width = 0; in->width < order * order; in->width++) {
        const size_t row = in->width / order, column = in->width % order;
        in->columns[in->width] = entry_column(in->csv, row, column);
        if (in->columns[in->width] == GFIT_CSV_NO_COLUMN)
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: the header names a11 but not a%zu%zu",
                             in->path, row + 1, column + 1);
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
    in->width = gfit_csv_columns(in->csv) - first;
    if (in->width > GFIT_MAX_WIDTH)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %zu numbers a row are past the limit of %d",
                         in->path, in->width, GFIT_MAX_WIDTH);
    for (size_t k = 0; k < in->width; k++) in->columns[k] = first + k;
    return GFIT_OK;
}

static gfit_status choose_columns(reader *in, gfit_error *error) {
    const size_t order = named_order(in->csv);
    GFIT_TRY(order > 0 ? take_named_columns(in, order, error) : take_all_columns(in, error));
    if (in->wanted_width != 0 && in->width != in->wanted_width)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: %zu numbers a row, but the density takes %zu",
                         in->path, in->width, in->wanted_width);
    if (in->space == GFIT_SPACE_MATRIX && gfit_matrix_order(in->space, in->width) == 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: %zu numbers a row make no square matrix from 1x1 to %dx%d; name the "
                         "matrix's columns a11, a12, ..., or use --space vector",
                         in->path, in->width, GFIT_MAX_ORDER, GFIT_MAX_ORDER);
    return GFIT_OK;
}

/* A spreadsheet's last row, whose name would go unseen in a column that is not taken. */
static bool is_row_of_totals(const reader *in) {
    return gfit_csv_find(in->csv, "label") != 0 &&
           gfit_is_one_of(gfit_csv_field(in->row, 0), (const char *[]){"total", "totals", NULL});
}

static gfit_status read_rows(reader *in, cli_samples *samples, gfit_error *error) {
    GFIT_TRY(gfit_csv_next(in->csv, &in->row, error));
    GFIT_TRY(choose_columns(in, error));
    const size_t order = gfit_matrix_order(in->space, in->width);
    samples->width = in->width;
    for (size_t capacity = 0; in->row; samples->count++) {
        double *values =
            gfit_grow(samples->values, &capacity, samples->count + 1, in->width * sizeof *values);
        if (!values) return gfit_fail_memory(error);
        samples->values = values;
        double *sample = values + samples->count * in->width;
        for (size_t k = 0; k < in->width; k++)
            GFIT_TRY(gfit_csv_number(in->csv, in->columns[k], &sample[k], error));
        const char *fault = is_row_of_totals(in) ? "a row of totals is no sample; remove it"
                                                 : gfit_sample_fault(sample, in->width, order);
        if (fault)
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu: %s", in->path, in->row->line,
                             fault);
        GFIT_TRY(gfit_csv_next(in->csv, &in->row, error));
    }
    if (samples->count > 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: there are no samples", in->path);
}

static gfit_status read_file(reader *in, cli_samples *samples, gfit_error *error) {
    *samples = (cli_samples){0};
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(in->path, &stream, error));
    gfit_status status = gfit_csv_open(stream, in->context, &in->csv, error);
    if (status == GFIT_OK) status = read_rows(in, samples, error);
    gfit_csv_close(in->csv);
    gfit_stream_close(stream);
    return status;
}

gfit_status cli_samples_read(const char *path, gfit_space space, const gfit_context *context,
                             cli_samples *samples, gfit_error *error) {
    return read_file(&(reader){.path = path, .context = context, .space = space}, samples, error);
}

gfit_status cli_samples_read_for(const char *path, const gfit_density *density,
                                 const gfit_context *context, cli_samples *samples,
                                 gfit_error *error) {
    reader in = {.path = path,
                 .context = context,
                 .space = gfit_density_space(density),
                 .wanted_width = gfit_density_width(density)};
    return read_file(&in, samples, error);
}
