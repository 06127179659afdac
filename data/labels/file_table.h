/* A table that names pictures, and gives each a label or a transcript. */
#ifndef GFIT_DATA_LABELS_FILE_TABLE_H
#define GFIT_DATA_LABELS_FILE_TABLE_H

#include "base/io/stream.h"
#include "base/string_set.h"
#include "data/labels/names.h"

typedef struct {
    const char *file; /* as written, but with slashes for backslashes */
    const char *text; /* UTF-8, perhaps empty; null if the table has no such column */
    size_t line;
} gfit_file_row;

/* Start with all zeros, and free it whatever happens. */
typedef struct {
    const char *name; /* the table's own path */
    gfit_file_row *rows;
    size_t count, capacity;
    gfit_string_set strings;
} gfit_file_table;

/* What the start of a text shows. All false if it is no such table, as one of pixels is not. */
typedef struct {
    bool has_files; /* known by their endings, or by a heading such as "file" */
    bool has_ids;   /* under a heading such as "id": pictures' names, or only the rows' numbers */
    bool has_text;
} gfit_table_kind;

gfit_table_kind gfit_table_kind_of(gfit_head head, const char *heading);

/* Reads at least one row. `heading` is that of the text's column, such as "text", and then there
 * must be such a column; null takes the labels if there are any. */
gfit_status gfit_file_table_read(gfit_stream *stream, const char *heading, gfit_file_table *table,
                                 gfit_error *error);
/* A row's file, as a path from the working folder: the table gives it from its own. */
gfit_name gfit_file_table_path(const gfit_file_table *table, size_t row);
void gfit_file_table_free(gfit_file_table *table);

#endif
