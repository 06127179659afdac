#include "base/io/csv_rows.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/io/foreign.h"
#include "base/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = 1 << 16 };

typedef struct {
    struct csv_parser parser;
    gfit_csv_row *row; /* being filled */
    bool row_ended, out_of_memory;
} splitter;

struct gfit_csv_rows {
    gfit_stream *stream;
    splitter split;
    size_t row_bytes;
    size_t line;
    bool after_return; /* so that a line feed now belongs to the same line ending */
    bool started;
    size_t position, size;
    char buffer[BUFFER_BYTES + 1];
};

const char *gfit_csv_field(const gfit_csv_row *row, size_t column) {
    return row->text + row->starts[column];
}

size_t gfit_csv_row_find(const gfit_csv_row *row, const char *name) {
    for (size_t column = 0; column < row->used; column++)
        if (gfit_same_word(gfit_csv_field(row, column), name)) return column;
    return GFIT_CSV_NO_COLUMN;
}

gfit_status gfit_csv_check_width(const gfit_csv_row *row, size_t columns, bool has_header,
                                 const char *name, gfit_error *error) {
    if (row->used <= columns && columns <= row->count) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu: %zu field%s, where the %s has %zu", name,
                     row->line, row->used, row->used == 1 ? "" : "s",
                     has_header ? "header" : "first row", columns);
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
    csv_init(&rows->split.parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&rows->split.parser, (unsigned char)separator);
    csv_set_blk_size(&rows->split.parser, BUFFER_BYTES);
    return rows;
}

void gfit_csv_rows_free(gfit_csv_rows *rows) {
    if (!rows) return;
    csv_free(&rows->split.parser);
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
    splitter *split = state;
    gfit_csv_row *row = split->row;
    const char *text = field;
    for (; size && *text == ' '; size--) text++;
    while (size && text[size - 1] == ' ') size--;
    if (!size && csv_get_delim(&split->parser) == ' ') return;
    if (!make_room(row, size)) {
        split->out_of_memory = true;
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
    ((splitter *)state)->row_ended = true;
}

static void start_row(splitter *split) {
    split->row->count = split->row->used = split->row->text_size = 0;
    split->row_ended = false;
}

static gfit_status check_splitter(splitter *split, gfit_error *error) {
    const int code = csv_error(&split->parser);
    if (code == CSV_EPARSE)
        return gfit_fail(error, GFIT_BAD_INPUT, "a quotation mark is out of place or never closed");
    return code != CSV_SUCCESS || split->out_of_memory ? gfit_fail_memory(error) : GFIT_OK;
}

gfit_status gfit_csv_split(const char *line, size_t size, char separator, gfit_csv_row *row,
                           gfit_error *error) {
    if (size > GFIT_CSV_MAX_ROW_BYTES)
        return gfit_fail(error, GFIT_BAD_INPUT, "longer than the limit of %d bytes",
                         GFIT_CSV_MAX_ROW_BYTES);
    splitter split = {.row = row};
    start_row(&split);
    csv_init(&split.parser, CSV_STRICT_FINI);
    csv_set_delim(&split.parser, (unsigned char)separator);
    csv_set_blk_size(&split.parser, size + 1);
    if (csv_parse(&split.parser, line, size, end_field, end_row, &split) == size)
        csv_fini(&split.parser, end_field, end_row, &split);
    const gfit_status status = check_splitter(&split, error);
    csv_free(&split.parser);
    return status;
}

static gfit_status refill(gfit_csv_rows *rows, gfit_error *error) {
    GFIT_TRY(gfit_stream_read_some(rows->stream, rows->buffer, BUFFER_BYTES, &rows->size, error));
    rows->buffer[rows->size] = '\0';
    rows->position = rows->started ? 0 : gfit_byte_order_mark_size(rows->buffer, rows->size);
    rows->started = true;
    if (strlen(rows->buffer) == rows->size) return GFIT_OK;
    return gfit_fail_not_text(rows->stream, error);
}

static gfit_status check_row(gfit_csv_rows *rows, gfit_error *error) {
    gfit_status status = check_splitter(&rows->split, error);
    if (status == GFIT_OK && rows->row_bytes > GFIT_CSV_MAX_ROW_BYTES)
        status = gfit_fail(error, GFIT_BAD_INPUT, "longer than the limit of %d bytes",
                           GFIT_CSV_MAX_ROW_BYTES);
    if (status == GFIT_OK) return status;
    return gfit_fail_at(error, status, "%s: line %zu", gfit_stream_name(rows->stream),
                        rows->split.row->line);
}

/* Hands libcsv the buffer as far as the next line ending, so that it finishes at most one row. */
static void parse_line(gfit_csv_rows *rows) {
    const char *text = rows->buffer + rows->position;
    const size_t length = strcspn(text, "\r\n"), size = length + (text[length] != '\0');
    rows->position += size;
    if (length || rows->row_bytes) {
        if (!rows->row_bytes) rows->split.row->line = rows->line;
        rows->row_bytes += size;
        csv_parse(&rows->split.parser, text, size, end_field, end_row, &rows->split);
        if (rows->row_bytes == size && strspn(text, " \t") >= length && size > length)
            rows->split.row_ended = true; /* libcsv does not report a line of spaces */
    }
    if (size > length && !(rows->after_return && *text == '\n')) rows->line++;
    rows->after_return = text[length] == '\r';
}

/* Sets *more to false at the end of the stream. */
static gfit_status read_row(gfit_csv_rows *rows, bool *more, gfit_error *error) {
    start_row(&rows->split);
    rows->row_bytes = 0;
    while (*more && !rows->split.row_ended) {
        if (rows->position == rows->size) GFIT_TRY(refill(rows, error));
        *more = rows->size > 0;
        if (*more)
            parse_line(rows);
        else
            csv_fini(&rows->split.parser, end_field, end_row, &rows->split);
        GFIT_TRY(check_row(rows, error));
    }
    return GFIT_OK;
}

gfit_status gfit_csv_rows_next(gfit_csv_rows *rows, gfit_csv_row *row, gfit_error *error) {
    rows->split.row = row;
    bool more = true;
    do {
        GFIT_TRY(read_row(rows, &more, error));
    } while (more && !row->used);
    if (!row->used) row->count = 0;
    return GFIT_OK;
}
