#include "base/random.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/stacks.h"

#include <stdio.h>

static const char LABELS[] = "0 1 2 3 4 5 ", NO_LABELS[] = "- - - - - - ";

typedef struct {
    const char *start;   /* before the header */
    const char *heading; /* before each pixel's number; null for no header */
    const char *label_heading, *label_ending;
    enum { FIRST, LAST, ABSENT } label;
    bool indexed, reversed, from_0_to_1, crlf;
    char separator;
} style;

static const char *pixel_text(const style *form, int row, size_t column) {
    const size_t pixel = form->reversed ? STACK_PIXELS - 1 - column : column;
    if (row < 0) return text_of("%s%zu", form->heading, pixel);
    const int value = stack_pixel((size_t)row, pixel);
    if (!form->from_0_to_1) return text_of("%d", value);
    return text_of("%d%c%04d", value / 255, form->separator == ';' ? ',' : '.',
                   value % 255 * 10000 / 255);
}

/* Row -1 is the header. */
static void write_row(FILE *file, const style *form, int row) {
    const char *label = row < 0
                            ? (form->label_heading ? form->label_heading : "label")
                            : text_of("%d%s", row, form->label_ending ? form->label_ending : "");
    if (form->indexed) fprintf(file, "%s%c", row < 0 ? "" : "99", form->separator);
    if (form->label == FIRST) fprintf(file, "%s%c", label, form->separator);
    for (size_t column = 0; column < STACK_PIXELS; column++) {
        if (column) fputc(form->separator, file);
        fputs(pixel_text(form, row, column), file);
    }
    if (form->label == LAST) fprintf(file, "%c%s", form->separator, label);
    fputs(form->crlf ? "\r\n" : "\n", file);
}

static const char *write_csv(style form) {
    if (!form.separator) form.separator = ',';
    const char *path = temp_text("a.csv", form.start ? form.start : "");
    FILE *file = fopen(path, "ab");
    for (int row = form.heading ? -1 : 0; row < STACK_COUNT; row++) write_row(file, &form, row);
    fclose(file);
    return path;
}

Test(pixel_csv, any_mixture_of_styles_gives_the_same_glyphs) {
    const char *starts[] = {"", "\xEF\xBB\xBF", "Digits, set 2\n\n"};
    const char *headings[] = {NULL, "pixel", "PX_", ""};
    for (uint64_t trial = 0; trial < 60; trial++) {
        gfit_rng rng = gfit_rng_stream(0, trial);
        style form = {.start = starts[trial % 3], .heading = headings[trial / 3 % 4]};
        form.separator = ",;\t"[gfit_rng_below(&rng, 3)];
        form.from_0_to_1 = gfit_rng_below(&rng, 2);
        form.crlf = gfit_rng_below(&rng, 2);
        form.label = gfit_rng_below(&rng, 3);
        form.label_heading = gfit_rng_below(&rng, 2) ? "Label" : "class";
        if (form.from_0_to_1) form.label_ending = form.separator == ';' ? ",0" : ".0";
        if (!form.heading && form.label == LAST) form.label = FIRST;
        form.indexed = form.heading && gfit_rng_below(&rng, 2);
        form.reversed = form.heading && gfit_rng_below(&rng, 2);
        expect_stack(write_csv(form), NULL, form.label == ABSENT ? NO_LABELS : LABELS);
    }
}

Test(pixel_csv, an_unclear_label_column_is_asked_for) {
    const char *path = write_csv((style){.label = LAST});
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "`label_column` last");
    expect_stack(path, SOURCE_OPTIONS(.label_column = "last"), LABELS);
    expect_stack(write_csv((style){.label = LAST, .label_ending = "a"}), NULL,
                 "0a 1a 2a 3a 4a 5a ");

    path = write_csv((style){.heading = "p", .label_heading = "Zeichen"});
    expect_stack(path, NULL, NO_LABELS);
    cr_expect(strstr(notes_read(), "\"Zeichen\" is not used; `label_column`"));
    expect_stack(path, SOURCE_OPTIONS(.label_column = "zeichen"), LABELS);
    expect_failure(read_source(path, SOURCE_OPTIONS(.label_column = "other"), &error),
                   GFIT_BAD_INPUT, "no column is headed");
}

/* `columns` lists pixels by number, with LABEL for labels that are 0 and 1 in turn. */
enum { LABEL = -1, ALL = STACK_PIXELS + 1 };

static const char *write_columns(const char *header, const int *columns, size_t count) {
    const char *path = temp_text("a.csv", header);
    FILE *file = fopen(path, "ab");
    for (size_t row = 0; row < STACK_COUNT; row++)
        for (size_t i = 0; i < count; i++)
            fprintf(file, "%d%c",
                    columns[i] == LABEL ? (int)row % 2 : stack_pixel(row, (size_t)columns[i]),
                    i + 1 < count ? ',' : '\n');
    fclose(file);
    return path;
}

Test(pixel_csv, a_label_column_is_not_taken_for_a_pixel) {
    int columns[ALL + 1] = {[0] = LABEL, [ALL] = LABEL};
    for (int i = 0; i < STACK_PIXELS; i++) columns[1 + i] = i;
    expect_stack(write_columns("", columns, ALL), NULL, "0 1 0 1 0 1 ");
    expect_failure(read_source(write_columns("", columns + 1, ALL), NULL, &error), GFIT_BAD_INPUT,
                   "`label_column` last");
    expect_failure(read_source(write_columns("", columns + 2, STACK_PIXELS), NULL, &error),
                   GFIT_BAD_INPUT, "the last column looks like labels");
    const char *short_of_one = write_columns("", columns, STACK_PIXELS);
    expect_failure(read_source(short_of_one, NULL, &error), GFIT_BAD_INPUT,
                   "the first column looks like labels, which leaves 143");
    assert_ok(read_source(short_of_one, SOURCE_OPTIONS(.label_column = "none"), &error));
    cr_expect_str_eq(labels_read(), NO_LABELS);
}

/* Two columns of zeros, then the labels, and then the pixels out of order. */
static const char *write_named(const char *header, bool column_first) {
    int columns[2 + ALL] = {0, 0, LABEL};
    for (int i = 0; i < STACK_PIXELS; i++) {
        const int pixel = i * 5 % STACK_PIXELS, x = pixel % STACK_SIDE, y = pixel / STACK_SIDE;
        columns[3 + i] = pixel;
        header = column_first ? text_of("%s,x%dy%d", header, x, y)
                              : text_of("%s,%dx%d", header, y + 1, x + 1);
    }
    return write_columns(text_of("%s\n", header), columns, 2 + ALL);
}

Test(pixel_csv, named_columns_go_by_name) {
    expect_stack(write_named("x,y,label", false), NULL, "0 1 0 1 0 1 ");
    expect_stack(write_named("class,fold2,label", true), NULL, "0 1 0 1 0 1 ");
    expect_stack(write_named("x,y,writer", false), NULL, NO_LABELS);
    expect_failure(read_source(write_named("id,class,target", false), NULL, &error), GFIT_BAD_INPUT,
                   "line 1: both \"class\" and \"target\"");
    expect_failure(read_source(write_named("id,1x1,label", false), NULL, &error), GFIT_BAD_INPUT,
                   "two columns are the pixel \"1x1\"");
}

Test(pixel_csv, a_labels_file_is_counted_against_the_rows) {
    const char *path = write_csv((style){.label = FIRST});
    expect_stack(path, SOURCE_OPTIONS(.labels = temp_text("l", "a b c d e f")), "a b c d e f ");
    expect_failure(read_source(path, SOURCE_OPTIONS(.labels = temp_text("l", "a b")), &error),
                   GFIT_BAD_INPUT, "2 labels for the 6 images");
    expect_failure(
        read_source(path, SOURCE_OPTIONS(.labels = temp_text("l", "a b c d e f g")), &error),
        GFIT_BAD_INPUT, "7 labels for the 6 images");
}

Test(pixel_csv, a_missing_value_is_no_class) {
    const char *path = temp_text("a.csv", "1,0,0,0,0,255,0\nNaN,0,0,0,0,255,0\n");
    expect_failure(read_source(path, SOURCE_OPTIONS(.cell_width = 3, .cell_height = 2), &error),
                   GFIT_BAD_INPUT, "image 1 has \"NaN\"");
}

Test(pixel_csv, images_that_are_not_square_need_the_grid) {
    const char *path = temp_text("a.csv", "a,0,0,0,0,255,0\n,0,0,0,0,255,0\n");
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "`cell_width");
    gfit_source_options *options = SOURCE_OPTIONS(.cell_width = 3, .cell_height = 2);
    expect_failure(read_source(path, options, &error), GFIT_BAD_INPUT,
                   "line 2: the label is empty");
    options->ignore_labels = true;
    assert_ok(read_source(path, options, &error));
    const gfit_placement placement = gfit_glyphs_at(glyphs_read(), 1)->placement;
    cr_expect(placement.cx == 1 && placement.cy == 1);
}

Test(pixel_csv, an_image_may_be_a_matrix_of_its_own_size) {
    const char *text = "";
    for (size_t i = 0; i < STACK_COUNT * STACK_PIXELS; i++)
        text = text_of("%s%d%c", text, stack_pixel(i / STACK_PIXELS, i % STACK_PIXELS),
                       (i + 1) % STACK_SIDE ? ' ' : '\n');
    const char *path = temp_text("a.txt", text);
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "give its size with");
    expect_stack(path, SOURCE_OPTIONS(.cell_width = STACK_SIDE, .cell_height = STACK_SIDE),
                 NO_LABELS);
    expect_failure(
        read_source(path, SOURCE_OPTIONS(.cell_width = STACK_SIDE, .cell_height = 10), &error),
        GFIT_BAD_INPUT, "the last image has 2 of its 10 rows");
    expect_failure(read_source(path, SOURCE_OPTIONS(.cell_width = 9, .cell_height = 9), &error),
                   GFIT_BAD_INPUT, "neither an image of 9x9 nor a row of one");
}

Test(pixel_csv, labels_alone_are_no_images) {
    expect_failure(
        read_source(temp_text("a.csv", "p1\n7\n"), SOURCE_OPTIONS(.label_column = "last"), &error),
        GFIT_BAD_INPUT, "0 columns of pixels");
}
