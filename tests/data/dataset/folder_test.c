#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"
#include "tests/support/stacks.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A sheet whose first `inked` cells are the stack's images. */
static const char *sheet(const char *name, size_t rows, size_t columns, size_t inked) {
    const size_t width = columns * STACK_SIDE, height = rows * STACK_SIDE;
    uint8_t *pixels = temp_memory(width * height);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const size_t cell = y / STACK_SIDE * columns + x / STACK_SIDE;
            if (cell < inked)
                pixels[y * width + x] =
                    stack_pixel(cell, y % STACK_SIDE * STACK_SIDE + x % STACK_SIDE);
        }
    return save_grey_png(name, &(gfit_image){width, height, pixels});
}

static const char *picture(const char *name) {
    return sheet(name, 1, 1, 1);
}

static const gfit_glyph *glyph_at(size_t position) {
    return gfit_glyphs_at(glyphs_read(), position);
}

Test(folder, subfolders_are_classes_and_the_rest_is_passed_over) {
    const char *names[] = {"10/a.png",     "2/img10.png",    "2/img9.PNG",
                           "あ/no ending", "loose.png",      "2/.a.png",
                           ".git/a.png",   "__MACOSX/a.png", "2/\xFF odd.jpg"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) picture(names[i]);
    temp_text("2/notes.txt", "hello");
    temp_path("2/thumbnails/");
    cr_assert(mkfifo(temp_path("2/pipe.png"), 0600) == 0 && symlink("..", temp_path("2/up")) == 0);

    assert_ok(read_source(temp_path(""), NULL, &error));
    cr_expect_str_eq(labels_read(), "2 2 2 10 あ ");
    cr_expect_str_eq(glyph_at(0)->input, temp_path("2/img9.PNG"));
    cr_expect_eq(glyph_at(4)->state, GFIT_GLYPH_INKED);
    cr_expect(strstr(notes_read(), "notes.txt and 1 more: skipped") &&
              strstr(notes_read(), "loose.png: skipped"));

    assert_ok(read_source(temp_path(""), SOURCE_OPTIONS(.ignore_labels = true), &error));
    cr_expect_str_eq(labels_read(), "- - - - - - ");
    assert_ok(read_source(temp_path("10/"), NULL, &error));
    cr_expect_str_eq(labels_read(), "- ");
    cr_expect_str_eq(glyph_at(0)->input, temp_path("10/a.png"));
}

Test(folder, inner_folders_are_classes_of_their_own) {
    picture("Greek/1/a.png");
    picture("Latin/1/a.png");
    assert_ok(read_source(temp_path(""), NULL, &error));
    cr_expect_str_eq(labels_read(), "Greek/1 Latin/1 ");
    cr_expect(strstr(notes_read(), "inner folder"));
}

Test(folder, an_unreadable_picture_keeps_its_place) {
    temp_file("a/2.png", file_contents(picture("a/1.png"), NULL), 50);
    temp_text("a/3.jpg", "");
    sheet("a/4.png", 1, 1, 0);
    assert_ok(read_source(temp_path(""), NULL, &error));
    cr_assert_str_eq(labels_read(), "a a a a ");
    cr_expect(glyph_at(0)->state == GFIT_GLYPH_INKED && !glyph_at(0)->problem);
    cr_expect(glyph_at(1)->state == GFIT_GLYPH_UNREADABLE && strstr(glyph_at(1)->problem, "2.png"));
    cr_expect_eq(glyph_at(2)->state, GFIT_GLYPH_UNREADABLE);
    cr_expect_eq(glyph_at(3)->state, GFIT_GLYPH_BLANK);

    assert_ok(read_source(temp_path("a/3.jpg"), NULL, &error));
    cr_expect_eq(glyph_at(0)->state, GFIT_GLYPH_UNREADABLE);
}

Test(folder, what_cannot_be_a_data_set_is_refused) {
    expect_failure(read_source(temp_path("empty/"), NULL, &error), GFIT_BAD_INPUT, "no pictures");
    stack_idx("idx/images", 1);
    expect_failure(read_source(temp_path("idx"), NULL, &error), GFIT_BAD_INPUT, "idx/images");
    picture("latin1/\xE9/a.png");
    expect_failure(read_source(temp_path("latin1"), NULL, &error), GFIT_BAD_INPUT, "not UTF-8");
}

static gfit_status read_sheet(const char *path, const char *labels, gfit_error *error) {
    return read_source(path,
                       SOURCE_OPTIONS(.cell_width = STACK_SIDE, .cell_height = STACK_SIDE,
                                      .labels = labels ? temp_text("labels", labels) : NULL),
                       error);
}

Test(folder, a_sheet_is_labelled_by_cell_row_or_column) {
    const char *path = sheet("a.png", 4, 3, 12);
    const char *cases[][2] = {{"a b c\nd e f\ng h i\nj k l", "a b c d e f g h i j k l "},
                              {"a\nb\nc\nd\n", "a a a b b b c c c d d d "},
                              {"a b", "a a a a a a b b b b b b "},
                              {"a\nb\nc\n", "a b c a b c a b c a b c "}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_ok(read_sheet(path, cases[i][0], &error));
        cr_expect_str_eq(labels_read(), cases[i][1]);
        cr_expect(is_stack_image(glyph_at(7), 7) && glyph_at(7)->index == 7);
    }
    expect_failure(read_sheet(path, "a b c d e", &error), GFIT_BAD_INPUT, "fit neither");
    expect_failure(read_sheet(sheet("b.png", 2, 2, 4), "a b", &error), GFIT_BAD_INPUT,
                   "could be for the 2 rows or the 2 columns");
    assert_ok(read_sheet(sheet("c.png", 2, 3, 4), "a b c d", &error));
    cr_expect_str_eq(labels_read(), "a b c d ");
}

Test(folder, class_folders_may_hold_sheets) {
    sheet("a/1.png", 1, 2, 2);
    sheet("b/1.png", 3, 1, 3);
    assert_ok(read_sheet(temp_path(""), NULL, &error));
    cr_expect_str_eq(labels_read(), "a a b b b ");
    cr_expect(is_stack_image(glyph_at(4), 2) && glyph_at(4)->index == 2);
}

Test(folder, no_class_is_lost) {
    picture("set/a/1.png");
    temp_path("set/b/");
    expect_failure(read_source(temp_path("set"), NULL, &error), GFIT_BAD_INPUT,
                   "set/b: holds no pictures; its class would be lost");
    temp_text("set/b/1.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>\n");
    expect_failure(read_source(temp_path("set"), NULL, &error), GFIT_BAD_INPUT, "set/b/1.svg (SVG");
    assert_ok(read_source(temp_path("set"), SOURCE_OPTIONS(.ignore_labels = true), &error));
    temp_text("set/b/2", "P1 3 3  0 0 0  0 1 0  0 0 0");
    assert_ok(read_source(temp_path("set"), NULL, &error));
    cr_expect_str_eq(labels_read(), "a b ");
}
