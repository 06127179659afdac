/* Tables of text in CSV, in which one column holds a label or a transcript, and another may name a
 * picture. base/io/csv.h reads tables of numbers, which are known by their numbers; these are known
 * by their headings and file names.
 *
 * The header is the row with most known headings, up to the first row that names a picture. It also
 * shows the separator. Rows above it are passed over. A table that names pictures needs no header.
 */
#ifndef GFIT_DATA_LABELS_TEXT_TABLE_H
#define GFIT_DATA_LABELS_TEXT_TABLE_H

#include "data/labels/headings.h"

/* A column that the table lacks is GFIT_CSV_NO_COLUMN. */
typedef struct {
    char separator;
    size_t columns; /* 0 if the text is no table */
    size_t header;  /* which of the rows that are not empty it is, from 1; 0 if there is none */
    bool has_rows;  /* below the header */
    size_t text;    /* the column of labels or transcripts */
    size_t file;    /* of pictures' names */
    size_t index;   /* of rows' numbers, which may also be the names of pictures */
} gfit_text_layout;

/* `heading` is that of the text's column, or "first" or "last"; null means any label heading. Of
 * two columns, one of them files, the other is the text whatever its heading. */
gfit_text_layout gfit_text_layout_find(gfit_head head, const char *heading);

/* Is given each row below the header. The row's place is put before a failure's message. */
typedef gfit_status gfit_row_visitor(void *user, const gfit_csv_row *row, gfit_error *error);

/* Reads the table that gfit_text_layout_find found for `heading`. Refuses a ragged row. */
gfit_status gfit_text_table_read(gfit_stream *stream, const gfit_text_layout *layout,
                                 const char *heading, gfit_row_visitor *visit, void *user,
                                 gfit_error *error);

#endif
