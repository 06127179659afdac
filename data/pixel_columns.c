#include "data/pixel_columns.h"

#include "data/stack.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* As pandas and data sets head a column of row numbers. */
static bool is_index_heading(const char *name) {
    return strncmp(name, "Unnamed: ", strlen("Unnamed: ")) == 0 ||
           gfit_is_one_of(name, (const char *const[]){"", "id", "index", "imageid", NULL});
}

/* Such as "pixel7", "1x8" or "7". */
static bool is_pixel_heading(const char *name) {
    return strpbrk(name, DIGITS) && !is_index_heading(name);
}

static size_t find_label_by_heading(const gfit_csv_row *header, const char *wanted) {
    for (size_t column = 0; column < header->used; column++) {
        const char *name = gfit_csv_field(header, column);
        if (wanted ? gfit_is_one_of(name, (const char *const[]){wanted, NULL})
                   : gfit_is_label_heading(name) ||
                         gfit_is_one_of(name, (const char *const[]){"y", NULL}))
            return column;
    }
    return GFIT_CSV_NO_COLUMN;
}

static gfit_status find_label(const gfit_csv_row *row, bool is_header, const char *name,
                              const char *wanted, size_t *label, gfit_error *error) {
    *label = is_header ? find_label_by_heading(row, wanted) : GFIT_CSV_NO_COLUMN;
    if (!wanted || *label != GFIT_CSV_NO_COLUMN) return GFIT_OK;
    if (strcmp(wanted, "first") != 0 && strcmp(wanted, "last") != 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: no column is headed \"%s\"; give --label-column a heading, first or "
                         "last",
                         name, wanted);
    *label = strcmp(wanted, "first") == 0 ? 0 : row->used - 1;
    return GFIT_OK;
}

/* Where most headings are a pixel's, the others are not pixels. */
static void list_pixels(const gfit_csv_row *row, bool is_header, const char *name,
                        const gfit_context *context, gfit_pixel_columns *out) {
    size_t numbered = 0;
    for (size_t column = 0; is_header && column < row->used; column++)
        numbered += is_pixel_heading(gfit_csv_field(row, column));
    const char *unused = NULL;
    for (size_t column = 0; column < row->used; column++) {
        const char *heading = is_header ? gfit_csv_field(row, column) : "";
        if (column == out->label) continue;
        if (2 * numbered <= row->used || is_pixel_heading(heading))
            out->pixels[out->count++] = (gfit_pixel_column){column, heading};
        else if (!unused && !is_index_heading(heading))
            unused = heading;
    }
    if (unused && out->label == GFIT_CSV_NO_COLUMN)
        gfit_note(context,
                  "%s: the column \"%.40s\" is not used; --label-column takes it as labels", name,
                  unused);
}

/* With one column too many and none named as the label, it is the first, unless the last is text.
 */
static void assume_label(const gfit_csv_row *row, bool is_header, gfit_pixel_columns *out) {
    out->count--;
    const char *last = gfit_csv_field(row, out->pixels[out->count].column);
    double value;
    out->label_assumed =
        is_header || gfit_parse_number(last, '.', &value) || gfit_parse_number(last, ',', &value);
    out->label = out->pixels[out->label_assumed ? 0 : out->count].column;
    if (out->label_assumed) memmove(out->pixels, out->pixels + 1, out->count * sizeof *out->pixels);
}

static int compare_headings(const void *left, const void *right) {
    const gfit_pixel_column *a = left, *b = right;
    const int order = gfit_label_compare(a->name, b->name);
    return order ? order : (a->column > b->column) - (a->column < b->column);
}

/* Headings that differ in one final number give the order: tools that sort columns as text put
 * pixel10 before pixel2. */
static void sort_by_number(gfit_pixel_columns *out) {
    const char *first = out->pixels[0].name;
    const size_t stem = strcspn(first, DIGITS);
    for (size_t i = 0; i < out->count; i++) {
        const char *name = out->pixels[i].name;
        if (strncmp(name, first, stem) != 0 || name[stem + strspn(name + stem, DIGITS)]) return;
    }
    qsort(out->pixels, out->count, sizeof *out->pixels, compare_headings);
}

gfit_status gfit_pixel_columns_find(const gfit_csv_row *row, bool is_header, const char *name,
                                    const gfit_source_options *options, const gfit_context *context,
                                    gfit_pixel_columns *out, gfit_error *error) {
    *out = (gfit_pixel_columns){.pixels = calloc(row->used, sizeof *out->pixels)};
    if (!out->pixels) return gfit_fail_memory(error);
    GFIT_TRY(find_label(row, is_header, name, options->label_column, &out->label, error));
    list_pixels(row, is_header, name, context, out);
    if (!gfit_unflatten(out->count, options, &out->height, &out->width)) {
        if (out->label != GFIT_CSV_NO_COLUMN || out->count == 0 ||
            !gfit_unflatten(out->count - 1, options, &out->height, &out->width))
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: %zu columns of pixels are not a square image; if none is "
                             "missing, give its size with --grid WxH",
                             name, out->count);
        assume_label(row, is_header, out);
    }
    if (is_header) sort_by_number(out);
    return GFIT_OK;
}
