#include "base/csv_rows.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 16 };

struct gfit_csv_rows {
    gfit_stream *stream;
    struct csv_parser parser;
    gfit_csv_row *row; /* being filled */
    size_t row_bytes;
    bool row_ended, out_of_memory;
    size_t line;
    bool after_return; /* so that a line feed now belongs to the same line ending */
    bool started;
    size_t position, size;
    char buffer[BUFFER_BYTES + 1];
};

const char *gfit_csv_field(const gfit_csv_row *row, size_t column) {
    return row->text + row->starts[column];
}

void gfit_csv_row_free(gfit_csv_row *row) {
    free(row->text);
    free(row->starts);
}

gfit_csv_rows *gfit_csv_rows_new(gfit_stream *stream, char separator) {
    gfit_csv_rows *rows = calloc(1, sizeof *rows);
    if (!rows) return NULL;
    rows->stream = stream;
    rows->line = 1;
    csv_init(&rows->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&rows->parser, (unsigned char)separator);
    csv_set_blk_size(&rows->parser, BUFFER_BYTES);
    return rows;
}

void gfit_csv_rows_free(gfit_csv_rows *rows) {
    if (!rows) return;
    csv_free(&rows->parser);
    free(rows);
}

static bool make_room(gfit_csv_row *row, size_t size) {
    if (row->text_size + size < row->text_capacity && row->count < row->starts_capacity)
        return true;
    char *text = gfit_grow(row->text, &row->text_capacity, row->text_size + size + 1, 1);
    if (text) row->text = text;
    uint32_t *starts =
        gfit_grow(row->starts, &row->starts_capacity, row->count + 1, sizeof *starts);
    if (starts) row->starts = starts;
    return text && starts;
}

static void end_field(void *field, size_t size, void *state) {
    gfit_csv_rows *rows = state;
    gfit_csv_row *row = rows->row;
    const char *text = field;
    for (; size && *text == ' '; size--) text++;
    while (size && text[size - 1] == ' ') size--;
    if (!size && csv_get_delim(&rows->parser) == ' ') return;
    if (!make_room(row, size)) {
        rows->out_of_memory = true;
        return;
    }
    row->starts[row->count++] = (uint32_t)row->text_size;
    if (size) {
        memcpy(row->text + row->text_size, text, size);
        row->used = row->count;
    }
    row->text[row->text_size + size] = '\0';
    row->text_size += size + 1;
}

static void end_row(int terminator, void *state) {
    (void)terminator;
    ((gfit_csv_rows *)state)->row_ended = true;
}

static gfit_status refill(gfit_csv_rows *rows, gfit_error *error) {
    GFIT_TRY(gfit_stream_read_some(rows->stream, rows->buffer, BUFFER_BYTES, &rows->size, error));
    rows->buffer[rows->size] = '\0';
    rows->position = rows->started ? 0 : gfit_byte_order_mark_size(rows->buffer, rows->size);
    rows->started = true;
    if (strlen(rows->buffer) == rows->size) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: not UTF-8 text; save it as CSV in UTF-8",
                     gfit_stream_name(rows->stream));
}

static gfit_status check_parser(gfit_csv_rows *rows, gfit_error *error) {
    const char *name = gfit_stream_name(rows->stream);
    const int code = csv_error(&rows->parser);
    if (code == CSV_EPARSE)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: line %zu: a quotation mark is out of place or never closed", name,
                         rows->row->line);
    if (code != CSV_SUCCESS || rows->out_of_memory) return gfit_fail_memory(error);
    if (rows->row_bytes <= GFIT_CSV_MAX_ROW_BYTES) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu: longer than the limit of %d bytes", name,
                     rows->row->line, GFIT_CSV_MAX_ROW_BYTES);
}

/* Hands libcsv the buffer as far as the next line ending, so that it finishes at most one row. */
static void parse_line(gfit_csv_rows *rows) {
    const char *text = rows->buffer + rows->position;
    const size_t length = strcspn(text, "\r\n"), size = length + (text[length] != '\0');
    rows->position += size;
    if (length || rows->row_bytes) {
        if (!rows->row_bytes) rows->row->line = rows->line;
        rows->row_bytes += size;
        csv_parse(&rows->parser, text, size, end_field, end_row, rows);
        if (rows->row_bytes == size && strspn(text, " \t") >= length && size > length)
            rows->row_ended = true; /* libcsv does not report a line of spaces */
    }
    if (size > length && !(rows->after_return && *text == '\n')) rows->line++;
    rows->after_return = text[length] == '\r';
}

/* Sets *more to false at the end of the stream. */
static gfit_status read_row(gfit_csv_rows *rows, bool *more, gfit_error *error) {
    rows->row->count = rows->row->used = rows->row->text_size = rows->row_bytes = 0;
    rows->row_ended = false;
    while (*more && !rows->row_ended) {
        if (rows->position == rows->size) GFIT_TRY(refill(rows, error));
        *more = rows->size > 0;
        if (*more)
            parse_line(rows);
        else
            csv_fini(&rows->parser, end_field, end_row, rows);
        GFIT_TRY(check_parser(rows, error));
    }
    return GFIT_OK;
}

gfit_status gfit_csv_rows_next(gfit_csv_rows *rows, gfit_csv_row *row, gfit_error *error) {
    rows->row = row;
    bool more = true;
    do {
        GFIT_TRY(read_row(rows, &more, error));
    } while (more && !row->used);
    if (!row->used) row->count = 0;
    return GFIT_OK;
}
