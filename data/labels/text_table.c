#include "data/labels/text_table.h"

#include "base/error.h"
#include "base/text.h"
#include "data/codec/codec.h"

#include <string.h>

#define NONE GFIT_CSV_NO_COLUMN

/* What one separator makes of the first rows. */
typedef struct {
    gfit_text_layout layout;
    size_t headings; /* how many of the header's are known */
} trial;

static size_t find_column(const gfit_csv_row *row, bool (*fits)(const char *field)) {
    for (size_t column = 0; column < row->used; column++)
        if (fits(gfit_csv_field(row, column))) return column;
    return NONE;
}

/* An index with a name is more telling than pandas's, which may stand beside it. */
static bool is_named_index(const char *heading) {
    return *heading && gfit_is_index_heading(heading);
}

static bool is_number(const char *field) {
    double value;
    return gfit_parse_number(field, '.', &value);
}

static void try_as_header(const gfit_csv_row *row, size_t number, const char *heading,
                          trial *best) {
    gfit_text_layout layout = {.separator = best->layout.separator,
                               .columns = row->used,
                               .header = number,
                               .text = gfit_choose_label_column(row, heading).column,
                               .file = find_column(row, gfit_is_file_heading),
                               .index = find_column(row, is_named_index)};
    const size_t headings = (layout.text != NONE) + (layout.file != NONE) + (layout.index != NONE);
    if (layout.index == NONE) layout.index = find_column(row, gfit_is_index_heading);
    if (find_column(row, is_number) != NONE) return;
    /* A "y" by itself may be a letter among letters. */
    if (!heading && layout.text != NONE && headings == 1 && layout.index == NONE &&
        !gfit_is_label_heading(gfit_csv_field(row, layout.text)))
        return;
    /* Spaces also part the words of a title, or of a label such as "small letter a". */
    if (layout.separator == ' ' && headings < row->used) return;
    /* A lone word further down is a label. */
    if (row->used == 1 && (number > 1 || layout.separator == ' ')) return;
    if (headings > best->headings || (headings > 0 && headings == best->headings &&
                                      layout.text != NONE && best->layout.text == NONE))
        *best = (trial){layout, headings};
}

/* What a row holds says more than any heading about which column names the pictures. */
static bool try_as_data(const gfit_csv_row *row, gfit_text_layout *layout) {
    const size_t file = find_column(row, gfit_is_named_as_picture);
    if (file == NONE) return false;
    if (layout->separator == ' ' && !layout->header && file > 0) return true; /* "my scan.png" */
    if (!layout->header) layout->columns = row->used;
    const bool heading_agrees =
        layout->file < row->used && gfit_is_named_as_picture(gfit_csv_field(row, layout->file));
    if (file < layout->columns && !heading_agrees) layout->file = file;
    return true;
}

static trial try_separator(gfit_head head, char separator, const char *heading) {
    trial best = {.layout = {.separator = separator, .text = NONE, .file = NONE, .index = NONE}};
    gfit_csv_row row = {0};
    const char *line = (const char *)head.bytes + gfit_byte_order_mark_size(head.bytes, head.size);
    for (size_t number = 0, size; *line && number <= GFIT_CSV_MAX_TITLE_ROWS;
         line += size + (line[size] != '\0')) {
        size = strcspn(line, "\r\n");
        if (gfit_csv_split(line, size, separator, &row, NULL) != GFIT_OK || !row.used) continue;
        best.layout.has_rows = true;
        if (try_as_data(&row, &best.layout)) break;
        try_as_header(&row, ++number, heading, &best);
    }
    gfit_csv_row_free(&row);
    return best;
}

static bool is_better(const trial *a, const trial *b) {
    if (a->headings != b->headings) return a->headings > b->headings;
    if (a->layout.separator == ' ' && b->layout.columns > 1) return false;
    return a->layout.columns > b->layout.columns;
}

gfit_text_layout gfit_text_layout_find(gfit_head head, const char *heading) {
    const bool first = heading && strcmp(heading, "first") == 0;
    const bool last = heading && strcmp(heading, "last") == 0;
    trial best = try_separator(head, '\t', heading);
    for (const char *separator = ";, "; *separator; separator++) {
        const trial other = try_separator(head, *separator, heading);
        if (is_better(&other, &best)) best = other;
    }
    gfit_text_layout *layout = &best.layout;
    if (layout->text != NONE || layout->columns < 2) return *layout;
    if (first || last)
        layout->text = first ? 0 : layout->columns - 1;
    else if (layout->columns == 2 && layout->file != NONE && layout->index == NONE)
        layout->text = 1 - layout->file;
    return *layout;
}

typedef struct {
    const char *name;
    gfit_csv_rows *rows;
    gfit_csv_row row;
} table;

static gfit_status pass_header(table *in, const gfit_text_layout *layout, const char *heading,
                               gfit_error *error) {
    if (!layout->header) return GFIT_OK;
    for (size_t i = 0; i < layout->header; i++)
        GFIT_TRY(gfit_csv_rows_next(in->rows, &in->row, error));
    return gfit_check_column_choice(gfit_choose_label_column(&in->row, heading), &in->row, in->name,
                                    error);
}

static gfit_status visit_rows(table *in, const gfit_text_layout *layout, gfit_row_visitor *visit,
                              void *user, gfit_error *error) {
    for (;;) {
        GFIT_TRY(gfit_csv_rows_next(in->rows, &in->row, error));
        if (!in->row.count) return GFIT_OK;
        GFIT_TRY(
            gfit_csv_check_width(&in->row, layout->columns, layout->header != 0, in->name, error));
        const gfit_status status = visit(user, &in->row, error);
        if (status != GFIT_OK)
            return gfit_fail_at(error, status, "%s: line %zu", in->name, in->row.line);
    }
}

gfit_status gfit_text_table_read(gfit_stream *stream, const gfit_text_layout *layout,
                                 const char *heading, gfit_row_visitor *visit, void *user,
                                 gfit_error *error) {
    table in = {.name = gfit_stream_name(stream),
                .rows = gfit_csv_rows_new(stream, layout->separator)};
    if (!in.rows) return gfit_fail_memory(error);
    gfit_status status = pass_header(&in, layout, heading, error);
    if (status == GFIT_OK) status = visit_rows(&in, layout, visit, user, error);
    gfit_csv_row_free(&in.row);
    gfit_csv_rows_free(in.rows);
    return status;
}
