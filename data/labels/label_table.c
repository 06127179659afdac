/* Labels in a column of a table, one a row, in the order of their images. */
#include "data/labels/label_file.h"

#include "base/error.h"

#include <string.h>

typedef struct {
    const gfit_text_layout *layout;
    gfit_labels *labels;
    double first_index;
} label_table;

/* Rows that were sorted or shuffled since they were numbered may no longer follow the images. */
static gfit_status check_index(label_table *table, const char *text, gfit_error *error) {
    double index;
    if (!gfit_parse_number(text, '.', &index)) index = -1;
    if (table->labels->count == 0 && index >= 0) table->first_index = index;
    if (index == table->first_index + (double)table->labels->count) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "the rows are not numbered in order (\"%.40s\"); sort them, or remove that "
                     "column if they are in the images' order",
                     text);
}

static gfit_status add_row(void *user, const gfit_csv_row *row, gfit_error *error) {
    label_table *table = user;
    if (table->layout->index != GFIT_CSV_NO_COLUMN)
        GFIT_TRY(check_index(table, gfit_csv_field(row, table->layout->index), error));
    return gfit_labels_append_cell(table->labels, gfit_csv_field(row, table->layout->text), error);
}

gfit_status gfit_labels_read_table(gfit_stream *stream, const gfit_text_layout *layout,
                                   const char *heading, gfit_labels *labels, gfit_error *error) {
    const char *name = gfit_stream_name(stream);
    if (layout->text == GFIT_CSV_NO_COLUMN)
        return gfit_fail(
            error, GFIT_BAD_INPUT,
            "%s: no column is headed \"%s\"; name the labels' column with `label_column`", name,
            heading ? heading : "label");
    if (layout->file != GFIT_CSV_NO_COLUMN && layout->index == GFIT_CSV_NO_COLUMN)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: gives labels by file name, which these images lack; keep only the "
                         "labels, in the images' order",
                         name);
    return gfit_text_table_read(stream, layout, heading, add_row, &(label_table){layout, labels, 0},
                                error);
}
