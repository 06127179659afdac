#include "data/labels/file_table.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/text.h"
#include "data/labels/text_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_ROWS = 10000000,
    MAX_COLUMNS = 16, /* with more, the others are more likely pixels than facts about a picture */
    MAX_ID_COLUMNS = 6,
};

typedef struct {
    gfit_file_table *table;
    size_t file, text; /* columns */
} reading;

static size_t file_column(const gfit_text_layout *layout) {
    return layout->file != GFIT_CSV_NO_COLUMN ? layout->file : layout->index;
}

gfit_table_kind gfit_table_kind_of(gfit_head head, const char *heading) {
    const gfit_text_layout layout = gfit_text_layout_find(head, heading);
    const bool has_files = layout.file != GFIT_CSV_NO_COLUMN && layout.columns <= MAX_COLUMNS;
    const bool has_ids = layout.index != GFIT_CSV_NO_COLUMN && layout.columns <= MAX_ID_COLUMNS;
    return (gfit_table_kind){has_files, has_ids,
                             (has_files || has_ids) && layout.text != GFIT_CSV_NO_COLUMN};
}

/* Returns the table's own copy, or null if memory runs out. */
static const char *keep(gfit_file_table *table, const char *text) {
    size_t number;
    return gfit_string_set_add(&table->strings, text, &number) ? table->strings.strings[number]
                                                               : NULL;
}

static gfit_status add_row(void *user, const gfit_csv_row *row, gfit_error *error) {
    const reading *in = user;
    gfit_file_table *table = in->table;
    if (table->count == MAX_ROWS)
        return gfit_fail(error, GFIT_BAD_INPUT, "more than the limit of %d rows", MAX_ROWS);
    gfit_name file;
    const size_t size =
        (size_t)snprintf(file.text, sizeof file.text, "%s", gfit_csv_field(row, in->file));
    if (size == 0 || size >= sizeof file.text)
        return gfit_fail(error, GFIT_BAD_INPUT, "the file's name is %s",
                         size ? "too long" : "empty");
    for (char *at = file.text; (at = strchr(at, '\\'));) *at = '/';
    const char *text = in->text == GFIT_CSV_NO_COLUMN ? NULL : gfit_csv_field(row, in->text);
    if (text && !gfit_is_utf8(text, strlen(text)))
        return gfit_fail(error, GFIT_BAD_INPUT, "not UTF-8 text; save it as CSV in UTF-8");

    gfit_file_row *rows = gfit_grow(table->rows, &table->capacity, table->count + 1, sizeof *rows);
    if (rows) table->rows = rows;
    const gfit_file_row added = {keep(table, file.text), text ? keep(table, text) : NULL,
                                 row->line};
    if (!rows || !added.file || (text && !added.text)) return gfit_fail_memory(error);
    rows[table->count++] = added;
    return GFIT_OK;
}

gfit_status gfit_file_table_read(gfit_stream *stream, const char *heading, gfit_file_table *table,
                                 gfit_error *error) {
    table->name = keep(table, gfit_stream_name(stream));
    if (!table->name) return gfit_fail_memory(error);
    const gfit_text_layout layout = gfit_text_layout_find(gfit_stream_head(stream), heading);
    reading in = {table, file_column(&layout), layout.text};
    if (in.file == GFIT_CSV_NO_COLUMN || in.file == in.text)
        return gfit_fail(
            error, GFIT_BAD_INPUT,
            "%s: no column names pictures; head one \"file\", and save it as CSV in UTF-8",
            table->name);
    if (heading && in.text == GFIT_CSV_NO_COLUMN)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: no column is headed \"%s\"", table->name,
                         heading);
    GFIT_TRY(gfit_text_table_read(stream, &layout, heading, add_row, &in, error));
    return table->count
               ? GFIT_OK
               : gfit_fail(error, GFIT_BAD_INPUT, "%s: no rows below the header", table->name);
}

gfit_name gfit_file_table_path(const gfit_file_table *table, size_t row) {
    const char *file = table->rows[row].file;
    const int folder = *file == '/' ? 0 : (int)(gfit_base_name(table->name) - table->name);
    gfit_name path;
    if (snprintf(path.text, sizeof path.text, "%.*s%s", folder, table->name, file) >=
        (int)sizeof path.text)
        *path.text = '\0'; /* which no file is called */
    return path;
}

void gfit_file_table_free(gfit_file_table *table) {
    gfit_string_set_clear(&table->strings);
    free(table->rows);
    *table = (gfit_file_table){0};
}
