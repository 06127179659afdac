#include "data/array/pixel_columns.h"

#include "data/array/stack.h"
#include "data/labels/headings.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* Whether two headings hold numbers and differ in nothing else, as "pixel7" and "pixel10" do. */
static bool are_alike(const char *left, const char *right) {
    if (!strpbrk(left, DIGITS)) return false;
    while (*left && gfit_is_digit(*left) == gfit_is_digit(*right)) {
        if (gfit_is_digit(*left)) {
            left += strspn(left, DIGITS);
            right += strspn(right, DIGITS);
        } else if (*left++ != *right++) {
            return false;
        }
    }
    return !*left && !*right;
}

/* A heading that most others are like, or null. If there is one, the middle heading is one. */
static const char *find_pixel_heading(const gfit_csv_row *header) {
    const char *middle = gfit_csv_field(header, header->used / 2);
    size_t alike = 0;
    for (size_t column = 0; column < header->used; column++)
        alike += are_alike(gfit_csv_field(header, column), middle);
    return 2 * alike > header->used ? middle : NULL;
}

static gfit_status find_label(const gfit_csv_row *row, bool is_header, const char *name,
                              const gfit_source_options *options, size_t *label,
                              gfit_error *error) {
    const char *wanted = options->label_column;
    *label = GFIT_CSV_NO_COLUMN;
    if (is_header) {
        const gfit_column_choice choice = gfit_choose_label_column(row, wanted);
        if (!options->ignore_labels) GFIT_TRY(gfit_check_column_choice(choice, row, name, error));
        *label = choice.column;
    }
    if (!wanted || *label != GFIT_CSV_NO_COLUMN || strcmp(wanted, "none") == 0) return GFIT_OK;
    if (strcmp(wanted, "first") != 0 && strcmp(wanted, "last") != 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: no column is headed \"%s\"; give `label_column` a heading, first, "
                         "last or none",
                         name, wanted);
    *label = strcmp(wanted, "first") == 0 ? 0 : row->used - 1;
    return GFIT_OK;
}

/* `pattern` is a pixel's heading, or null if any column may be a pixel. */
static void list_pixels(const gfit_csv_row *row, const char *pattern, const char *name,
                        const gfit_context *context, gfit_pixel_columns *out) {
    const char *unused = NULL;
    for (size_t column = 0; column < row->used; column++) {
        const char *heading = gfit_csv_field(row, column);
        if (column == out->label) continue;
        if (!pattern || are_alike(heading, pattern))
            out->pixels[out->count++] = (gfit_pixel_column){.column = column};
        else if (!unused && !gfit_is_index_heading(heading))
            unused = heading;
    }
    if (unused && out->label == GFIT_CSV_NO_COLUMN)
        gfit_note(context,
                  "%s: the column \"%.40s\" is not used; `label_column` takes it as labels", name,
                  unused);
}

/* With one column too many and none named as the label, it is the first, unless the last is text.
 */
static void assume_label(const gfit_csv_row *row, bool is_header, gfit_pixel_columns *out) {
    out->count--;
    const char *last = gfit_csv_field(row, out->pixels[out->count].column);
    double value;
    out->guessed =
        is_header || gfit_parse_number(last, '.', &value) || gfit_parse_number(last, ',', &value);
    out->label = out->pixels[out->guessed ? 0 : out->count].column;
    if (out->guessed) memmove(out->pixels, out->pixels + 1, out->count * sizeof *out->pixels);
}

/* The last two numbers of a heading, such as "3x7"; the first is 0 if there is only one. */
static void read_place(const char *heading, unsigned long place[2]) {
    place[0] = place[1] = 0;
    for (char *end; (heading = strpbrk(heading, DIGITS)); heading = end) {
        place[0] = place[1];
        place[1] = strtoul(heading, &end, 10);
    }
}

static int compare_on(const gfit_pixel_column *a, const gfit_pixel_column *b, int major) {
    const int axis = a->place[major] != b->place[major] ? major : 1 - major;
    return (a->place[axis] > b->place[axis]) - (a->place[axis] < b->place[axis]);
}

static int by_first_number(const void *left, const void *right) {
    return compare_on(left, right, 0);
}

static int by_second_number(const void *left, const void *right) {
    return compare_on(left, right, 1);
}

/* How many pixels, from the first, are in rising order. */
static size_t count_rising(const gfit_pixel_columns *columns, int major) {
    size_t count = 1;
    while (count < columns->count &&
           compare_on(&columns->pixels[count - 1], &columns->pixels[count], major) < 0)
        count++;
    return count;
}

/* Tools that sort columns as text put pixel10 before pixel2. Headings with two numbers that already
 * run through an image either way are left so. Otherwise the first number is the row, as in "3x7",
 * unless it is called x or a column. */
static gfit_status sort_by_heading(const gfit_csv_row *header, const char *pattern,
                                   const char *name, gfit_pixel_columns *out, gfit_error *error) {
    for (size_t i = 0; i < out->count; i++)
        read_place(gfit_csv_field(header, out->pixels[i].column), out->pixels[i].place);
    if (count_rising(out, 0) == out->count || count_rising(out, 1) == out->count) return GFIT_OK;
    const int major =
        strchr("xXcC", *pattern) && strpbrk(pattern + strcspn(pattern, DIGITS), "yYrR");
    qsort(out->pixels, out->count, sizeof *out->pixels, major ? by_second_number : by_first_number);
    const size_t distinct = count_rising(out, major);
    if (distinct == out->count) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu: two columns are the pixel \"%.40s\"",
                     name, header->line, gfit_csv_field(header, out->pixels[distinct].column));
}

static gfit_status fail_size(const char *name, size_t columns, const gfit_source_options *options,
                             gfit_error *error) {
    if (options->cell_width)
        return gfit_fail(
            error, GFIT_BAD_INPUT,
            "%s: %zu columns of pixels are neither an image of %zux%zu nor a row of one", name,
            columns, options->cell_width, options->cell_height);
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: %zu columns of pixels are not a square image; if none is "
                     "missing, give its size with `cell_width x cell_height`",
                     name, columns);
}

gfit_status gfit_pixel_columns_find(const gfit_csv_row *row, bool is_header, const char *name,
                                    const gfit_source_options *options, const gfit_context *context,
                                    gfit_pixel_columns *out, gfit_error *error) {
    *out = (gfit_pixel_columns){.pixels = calloc(row->used, sizeof *out->pixels)};
    if (!out->pixels) return gfit_fail_memory(error);
    GFIT_TRY(find_label(row, is_header, name, options, &out->label, error));
    const char *pattern = is_header ? find_pixel_heading(row) : NULL;
    list_pixels(row, pattern, name, context, out);
    if (pattern && out->count) GFIT_TRY(sort_by_heading(row, pattern, name, out, error));
    if (out->count && out->count == options->cell_width && out->label == GFIT_CSV_NO_COLUMN) {
        out->width = options->cell_width;
        out->height = options->cell_height;
        return GFIT_OK;
    }
    out->guessed = out->label == GFIT_CSV_NO_COLUMN && !options->label_column;
    if (gfit_unflatten(out->count, options, &out->height, &out->width)) return GFIT_OK;
    if (!out->guessed || out->count == 0 ||
        !gfit_unflatten(out->count - 1, options, &out->height, &out->width))
        return fail_size(name, out->count, options, error);
    assume_label(row, is_header, out);
    return GFIT_OK;
}
