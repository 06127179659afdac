/* Tables of numbers in CSV, as programs and spreadsheets save them, read a row at a time.
 *
 * The separator may be a comma, a semicolon, a tab or spaces, and the decimal mark a point or a
 * comma. A byte-order mark, any line ending, empty rows, title rows and a header are all allowed.
 *
 *     const gfit_csv_row *row;
 *     while ((status = gfit_csv_next(csv, &row, error)) == GFIT_OK && row)
 *         ... gfit_csv_number(csv, column, &value, error) ...
 */
#ifndef GFIT_BASE_IO_CSV_H
#define GFIT_BASE_IO_CSV_H

#include "base/io/csv_rows.h"

typedef struct gfit_csv gfit_csv;

/* Reads as far as the first row of numbers, and fails if there is none. The stream is borrowed
 * until the table is closed. `context` gets a note if rows other than the header are passed over.
 * `headings`, null or a list ended by null, helps to tell the header from those.
 * Close *out with gfit_csv_close; it is null after a failure. */
gfit_status gfit_csv_open(gfit_stream *stream, const char *const *headings,
                          const gfit_context *context, gfit_csv **out, gfit_error *error);
void gfit_csv_close(gfit_csv *csv);

/* How many fields the header and every row have. */
size_t gfit_csv_columns(const gfit_csv *csv);
/* Null if the table has none. */
const gfit_csv_row *gfit_csv_header(const gfit_csv *csv);
/* The first column that the header gives this name, in any case; or GFIT_CSV_NO_COLUMN. */
size_t gfit_csv_find(const gfit_csv *csv, const char *name);

/* *row is valid until the next call, and null at the end. A ragged row is refused with its line. */
gfit_status gfit_csv_next(gfit_csv *csv, const gfit_csv_row **row, gfit_error *error);
/* The finite number in a column of the last row. Anything else is refused with its place. */
gfit_status gfit_csv_number(gfit_csv *csv, size_t column, double *value, gfit_error *error);

#endif
