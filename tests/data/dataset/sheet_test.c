#include "data/dataset/sheet.h"

#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <stdlib.h>

enum { COLUMNS = 4, ROWS = 3, CELLS = COLUMNS * ROWS, EMPTY = 6 };

/* Each cell's four has its own size, so that their order shows. Cells are half again as wide as
 * they are high. */
static void draw_cell(const gfit_image *ink, int cell, int height, int left, int top) {
    const double size = height * (0.4 + 0.02 * cell);
    if (cell != EMPTY) draw_four(ink, left + 0.4 * height, top + 0.2 * height, size, height / 14.0);
}

static gfit_image sheet_ink(int height) {
    const int width = height * 3 / 2;
    const gfit_image ink = no_ink(COLUMNS * width, ROWS * height);
    for (int cell = 0; cell < CELLS; cell++)
        draw_cell(&ink, cell, height, cell % COLUMNS * width, cell / COLUMNS * height);
    return ink;
}

static void expect_cells(const char *path, int height, bool exactly) {
    gfit_sheet sheet;
    assert_ok(cut_sheet(path, height * 3 / 2, height, GFIT_INK_AUTO, &sheet, &error));
    cr_assert(sheet.count == CELLS && sheet.columns == COLUMNS);
    for (int cell = 0; cell < CELLS; cell++) {
        const gfit_image found = gfit_sheet_cell(&sheet, cell);
        const gfit_image drawn = no_ink(height * 3 / 2, height);
        draw_cell(&drawn, cell, height, 0, 0);
        const char *what = text_of("%s, cell %d", path, cell);
        if (exactly || cell == EMPTY)
            cr_expect(same_ink(&found, &drawn), "%s", what);
        else
            expect_ink(&found, &drawn, what);
    }
    free(sheet.pixels);
}

static void rule(const scene *page, int height, double slant, colour pen) {
    const gfit_image lines = no_ink(page->width, page->height);
    for (int i = 0; i <= COLUMNS; i++) {
        const double x = i * 1.5 * height, y = i * height;
        draw_stroke(&lines, x - slant, 0, x + slant, page->height, height / 40.0 + 0.3);
        draw_stroke(&lines, 0, y + slant, page->width, y - slant, height / 40.0 + 0.3);
    }
    lay_ink(page, &lines, pen);
}

Test(sheet, clean_cells_are_unchanged_and_in_reading_order) {
    for (int height = 20; height <= 80; height *= 4) {
        const gfit_image ink = sheet_ink(height);
        const scene dark = scene_of(&ink, GREY(0), GREY(255));
        expect_cells(save_grey_png(text_of("light-%d.png", height), &ink), height, true);
        expect_cells(save_png(text_of("dark-%d.png", height), &dark), height, true);
    }
}

Test(sheet, lines_between_the_cells_are_erased) {
    const gfit_image ink = sheet_ink(28);
    const scene page = scene_of(&ink, GREY(0), GREY(255));
    rule(&page, 28, 0, GREY(0));
    expect_cells(save_png("ruled.png", &page), 28, false);
}

Test(sheet, may_be_photographed_a_little_askew) {
    const gfit_image ink = sheet_ink(90);
    const scene page = scene_of(&ink, RGB(30, 40, 130), RGB(225, 220, 205));
    rule(&page, 90, 4, GREY(40));
    add_shadow(&page, 0.6, 200);
    add_noise(&page, 3);
    expect_cells(save_jpeg("photo.jpg", &page, (jpeg_form){0}), 90, false);
}

Test(sheet, cells_must_fit) {
    const gfit_image ink = sheet_ink(20);
    const char *path = save_grey_png("sheet.png", &ink);
    const size_t cells[][2] = {{28, 20}, {30, 28}, {240, 20}, {0, 20}};
    for (int i = 0; i < 4; i++) {
        gfit_sheet sheet;
        expect_failure(cut_sheet(path, cells[i][0], cells[i][1], GFIT_INK_AUTO, &sheet, &error),
                       GFIT_BAD_INPUT, "sheet.png: 120x60 pixels do not divide into cells");
        cr_expect_null(sheet.pixels);
    }
}

Test(sheet, a_count_of_cells_is_not_taken_for_their_size) {
    const gfit_image ink = sheet_ink(40);
    for (int ruled = 0; ruled < 2; ruled++) {
        const scene page = scene_of(&ink, GREY(60), GREY(220));
        if (ruled) rule(&page, 40, 0, GREY(90));
        add_noise(&page, 4);
        gfit_sheet sheet;
        expect_failure(
            cut_sheet(save_png("a.png", &page), COLUMNS, ROWS, GFIT_INK_AUTO, &sheet, &error),
            GFIT_BAD_INPUT, "for 4 columns and 3 rows give 60x40");
    }
}
