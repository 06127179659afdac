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
        form.reversed = form.heading && *form.heading && gfit_rng_below(&rng, 2);
        expect_stack(write_csv(form), NULL, form.label == ABSENT ? NO_LABELS : LABELS);
    }
}

Test(pixel_csv, an_unclear_label_column_is_asked_for) {
    const char *path = write_csv((style){.label = LAST});
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "--label-column last");
    expect_stack(path, SOURCE_OPTIONS(.label_column = "last"), LABELS);
    expect_stack(write_csv((style){.label = LAST, .label_ending = "a"}), NULL,
                 "0a 1a 2a 3a 4a 5a ");

    path = write_csv((style){.heading = "p", .label_heading = "Zeichen"});
    expect_stack(path, NULL, NO_LABELS);
    cr_expect(strstr(notes_read(), "\"Zeichen\" is not used; --label-column"));
    expect_stack(path, SOURCE_OPTIONS(.label_column = "zeichen"), LABELS);
    expect_failure(read_source(path, SOURCE_OPTIONS(.label_column = "other"), &error),
                   GFIT_BAD_INPUT, "no column is headed");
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
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "--grid");
    gfit_source_options *options = SOURCE_OPTIONS(.cell_width = 3, .cell_height = 2);
    expect_failure(read_source(path, options, &error), GFIT_BAD_INPUT,
                   "line 2: the label is empty");
    options->ignore_labels = true;
    assert_ok(read_source(path, options, &error));
    const gfit_placement placement = gfit_glyphs_at(glyphs_read(), 1)->placement;
    cr_expect(placement.cx == 1 && placement.cy == 1);
}
