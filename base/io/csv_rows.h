/* Splitting CSV text into rows of fields, with libcsv. base/io/csv.h makes a table of them. */
#ifndef GFIT_BASE_IO_CSV_ROWS_H
#define GFIT_BASE_IO_CSV_ROWS_H

#include "base/io/stream.h"

enum { GFIT_CSV_MAX_ROW_BYTES = 1 << 24, GFIT_CSV_MAX_TITLE_ROWS = 100 };

#define GFIT_CSV_NO_COLUMN SIZE_MAX

/* Start with all zeros. */
typedef struct {
    size_t line;  /* where it starts, from 1 */
    size_t count; /* of fields */
    size_t used;  /* of fields up to the last that is not empty */
    char *text;   /* the fields, each ended by a zero */
    uint32_t *starts;
    size_t text_size, text_capacity, starts_capacity;
} gfit_csv_row;

/* Without its quotes and the spaces around it. */
const char *gfit_csv_field(const gfit_csv_row *row, size_t column);
/* The first column that holds this name, in any case; or GFIT_CSV_NO_COLUMN. */
size_t gfit_csv_row_find(const gfit_csv_row *row, const char *name);
/* Refuses a row that has not `columns` fields, less empty ones at its end. `name` is its file's. */
gfit_status gfit_csv_check_width(const gfit_csv_row *row, size_t columns, bool has_header,
                                 const char *name, gfit_error *error);
void gfit_csv_row_free(gfit_csv_row *row);

/* Splits one line into `row`. A quotation mark inside a field that does not start with one is
 * text. A failure's message leaves the place to the caller. */
gfit_status gfit_csv_split(const char *line, size_t size, char separator, gfit_csv_row *row,
                           gfit_error *error);

typedef struct gfit_csv_rows gfit_csv_rows;

/* Borrows the stream. A space as the separator stands for any run of spaces. Returns null if
 * memory runs out. */
gfit_csv_rows *gfit_csv_rows_new(gfit_stream *stream, char separator);
/* Reads the next row that is not empty into `row`, whose count is 0 at the end. */
gfit_status gfit_csv_rows_next(gfit_csv_rows *rows, gfit_csv_row *row, gfit_error *error);
void gfit_csv_rows_free(gfit_csv_rows *rows);

#endif
