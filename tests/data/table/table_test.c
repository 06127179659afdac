#include "data/table/table.h"

#include "base/random.h"
#include "data/ink/page_ink.h"
#include "data/table/contents.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/forms.h"
#include "tests/support/outcomes.h"

#include <math.h>

static const form_grid GRID = {100, 100, 100, 60, 4, 4};
static const char TEXTS[] = "7,,24,0,,4,70,2,407,,,7,2,20,4,";

typedef struct {
    gfit_page_ink page;
    gfit_tables tables;
    gfit_contents contents;
} findings;

static findings found;

static void forget(void) {
    gfit_page_ink_free(&found.page);
    gfit_tables_free(&found.tables);
    gfit_contents_free(&found.contents);
}

TestSuite(table, .fini = forget);

/* Gives the shapes, as "4x4 1x5 ". */
static const char *find(scene page) {
    forget();
    const gfit_raster raster = {page.width,  page.height,
                                3,           .origin = page.pixels->at,
                                .across = 4, .down = 4L * page.width};
    assert_ok(gfit_page_flatten(&raster, GFIT_INK_AUTO, &found.page, &error));
    assert_ok(gfit_extract_tables(&found.page.work->contrast, &found.tables, &error));
    gfit_page_threshold(&found.page);
    cr_assert(gfit_find_contents(found.page.work, &found.tables, &found.contents));
    const char *shapes = "";
    for (int i = 0; i < found.tables.count; i++)
        shapes = text_of("%s%dx%d ", shapes, found.tables.at[i].rows, found.tables.at[i].columns);
    return shapes;
}

static const char *find_in(const form *sheet) {
    return find(scene_of_form(sheet, GREY(60), RGB(30, 40, 140)));
}

/* How many components each cell has, and last the rest of the page. */
static const char *counts(void) {
    char *text = temp_memory((size_t)found.contents.cells + 2);
    for (int i = 0; i <= found.contents.cells; i++)
        text[i] = (char)('0' + found.contents.starts[i + 1] - found.contents.starts[i]);
    return text;
}

static void expect_grid(const form *sheet, scene page) {
    cr_assert_str_eq(find(page), "4x4 ");
    for (int i = 0; i < 25; i++) {
        const int row = i / 5, column = i % 5;
        const form_point wanted =
            form_place(sheet, GRID.left + column * GRID.width, GRID.top + row * GRID.height);
        const gfit_corner corner = found.tables.at->corners[i];
        cr_expect(hypot(corner.x - wanted.x, corner.y - wanted.y) <= 2.5, "corner %d", i);
    }
    cr_expect_str_eq(counts(), "10210121300112100");
}

static form filled_form(double turn, double recede, double bend) {
    form sheet = blank_form(600, 450);
    sheet = (form){sheet.ruling, sheet.writing, turn, recede, bend};
    draw_grid(&sheet, GRID);
    write_cells(&sheet, GRID, TEXTS);
    return sheet;
}

Test(table, follows_skew_perspective_and_a_bent_page) {
    const double views[][3] = {
        {0, 0, 0}, {0.01, 0, 0}, {-0.25, 0, 0}, {0.05, 0.4, 0}, {0, -0.2, 30}};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        const form sheet = filled_form(views[i][0], views[i][1], views[i][2]);
        expect_grid(&sheet, scene_of_form(&sheet, GREY(40), GREY(30)));
    }
}

Test(table, finds_faint_rules_round_red_writing_in_shadow) {
    const form sheet = filled_form(0.03, 0.1, 0);
    const scene page = scene_of_form(&sheet, RGB(195, 210, 235), RGB(210, 40, 40));
    add_shadow(&page, 0.6, 60);
    add_noise(&page, 2);
    expect_grid(&sheet, page);
}

Test(table, mends_broken_rules) {
    const form sheet = filled_form(0, 0, 0);
    for (size_t i = 0; i < sheet.ruling.width * sheet.ruling.height; i++)
        if ((i % 600 + 3 * (i / 600)) % 170 < 18) sheet.ruling.pixels[i] = 0;
    expect_grid(&sheet, scene_of_form(&sheet, GREY(40), GREY(30)));
}

Test(table, gives_each_table_its_shape_in_reading_order) {
    const form sheet = blank_form(700, 500);
    draw_grid(&sheet, (form_grid){15, 15, 670, 470, 1, 1}); /* a frame */
    draw_grid(&sheet, (form_grid){400, 50, 80, 50, 3, 3});
    draw_grid(&sheet, (form_grid){60, 60, 120, 50, 4, 2});
    draw_grid(&sheet, (form_grid){60, 350, 50, 60, 1, 7});
    cr_expect_str_eq(find_in(&sheet), "4x2 3x3 1x7 ");
}

Test(table, merges_cells_with_no_rule_between) {
    const form sheet = blank_form(600, 400);
    draw_grid(&sheet, (form_grid){100, 60, 400, 60, 1, 1});
    draw_grid(&sheet, (form_grid){100, 120, 100, 120, 1, 1});
    draw_grid(&sheet, (form_grid){200, 120, 100, 60, 2, 3});
    draw_grid(&sheet, (form_grid){100, 240, 100, 60, 1, 4});
    write_text(&sheet, "247", 300, 90, 36);
    write_text(&sheet, "0", 150, 180, 36);
    cr_assert_str_eq(find_in(&sheet), "4x4 ");
    const int wanted[] = {0, 0, 0, 0, 4, 5, 6, 7, 4, 9, 10, 11, 12, 13, 14, 15};
    cr_expect_arr_eq(found.tables.at->merged_into, wanted, sizeof wanted);
    cr_expect_str_eq(counts(), "30001000000000000");
}

Test(table, takes_combs_and_rows_of_boxes_for_one_row) {
    const form sheet = blank_form(500, 400);
    draw_rule(&sheet, 50, 100, 290, 100);
    draw_grid(&sheet, (form_grid){50, 150, 240, 50, 1, 1});
    for (int i = 0; i <= 6; i++) {
        draw_rule(&sheet, 50 + 40 * i, 90, 50 + 40 * i, 100);
        draw_rule(&sheet, 50 + 40 * i, 190, 50 + 40 * i, 200);
    }
    for (int i = 0; i < 4; i++) draw_grid(&sheet, (form_grid){50 + 52 * i, 270, 40, 50, 1, 1});
    write_cells(&sheet, (form_grid){50, 50, 40, 50, 1, 6}, "2,,4,7");
    write_cells(&sheet, (form_grid){50, 150, 40, 50, 1, 6}, ",0,0,,,4");
    write_cells(&sheet, (form_grid){44, 270, 52, 50, 1, 4}, "7,,2");
    cr_assert_str_eq(find_in(&sheet), "1x6 1x6 1x4 ");
    cr_expect_str_eq(counts(), "10110001100110100");
}

Test(table, adds_the_borders_of_an_open_table) {
    const form sheet = blank_form(600, 400);
    for (int i = 0; i <= 3; i++) draw_rule(&sheet, 100, 100 + 60 * i, 500, 100 + 60 * i);
    for (int i = 1; i <= 3; i++) draw_rule(&sheet, 100 + 100 * i, 100, 100 + 100 * i, 280);
    cr_expect_str_eq(find_in(&sheet), "3x4 ");
}

Test(table, keeps_a_glyph_whole_across_a_rule_and_parts_two_that_touch) {
    const form sheet = blank_form(600, 450);
    draw_grid(&sheet, GRID);
    write_text(&sheet, "0", 150, 148, 44);
    write_text(&sheet, "0", 350, 193, 52);
    write_text(&sheet, "0", 350, 247, 52);
    cr_assert_str_eq(find_in(&sheet), "4x4 ");
    cr_expect_str_eq(counts(), "10000010001000000");
    const gfit_box box = found.page.work->components[found.contents.components[0]].box;
    cr_expect_geq(gfit_box_height(box), 44);
}

Test(table, finds_none_in_writing_lined_paper_or_noise) {
    const form sheet = blank_form(600, 400);
    for (int i = 0; i < 5; i++) write_text(&sheet, "4407 7744 2004", 330, 60 + 60 * i, 36);
    cr_expect_str_eq(find_in(&sheet), "");
    for (int i = 0; i < 6; i++) draw_rule(&sheet, 0, 20 + 60 * i, 600, 20 + 60 * i);
    draw_rule(&sheet, 60, 0, 60, 400);
    cr_expect_str_eq(find_in(&sheet), "");
    const int sides[][2] = {{400, 300}, {1, 1}, {3, 200}, {200, 5}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        const scene page = plain_scene(sides[i][0], sides[i][1], GREY(150));
        add_noise(&page, 12);
        cr_expect_str_eq(find(page), "");
    }
}

Test(table, finds_one_that_is_drawn_on_squared_paper) {
    const form paper = blank_form(600, 450), sheet = filled_form(0, 0, 0);
    draw_grid(&paper, (form_grid){12, 10, 50, 60, 7, 11});
    const scene page = scene_of_form(&paper, RGB(170, 190, 220), GREY(0));
    lay_ink(&page, &sheet.ruling, GREY(30));
    lay_ink(&page, &sheet.writing, GREY(30));
    expect_grid(&sheet, page);
}

Test(table, sharpens_blurred_writing) {
    const form_grid grid = {40, 40, 44, 44, 3, 3};
    const form sheet = blank_form(212, 212);
    draw_grid(&sheet, grid);
    write_cells(&sheet, grid, ",,,,0");
    const scene page = scene_of_form(&sheet, GREY(30), GREY(30));
    gfit_plane grey = {212, 212, temp_memory(sizeof(float) * 212 * 212)};
    gfit_plane spare = {.at = temp_memory(sizeof(float) * 212 * 212)};
    for (int i = 0; i < 212 * 212; i++) grey.at[i] = page.pixels[i].at[0];
    for (int pass = 0; pass < 10; pass++) gfit_plane_blur(&grey, &spare);
    for (int i = 0; i < 212 * 212; i++) page.pixels[i] = GREY(grey.at[i]);
    cr_assert_str_eq(find(page), "3x3 ");
    const gfit_box middle = {94, 90, 118, 122};
    const float blurred = 245 - gfit_plane_range(&grey, middle).lowest;
    cr_expect_gt(gfit_plane_range(&found.page.work->contrast, middle).highest, 1.4 * blurred);
}

Test(table, erases_squared_paper_and_calls_it_no_table) {
    const form sheet = blank_form(600, 400);
    draw_grid(&sheet, (form_grid){0, 0, 25, 25, 16, 24});
    for (int i = 0; i < 3; i++) write_text(&sheet, "247", 300, 90 + 100 * i, 55);
    cr_expect_str_eq(find(scene_of_form(&sheet, GREY(170), GREY(30))), "");
    cr_expect_str_eq(counts(), "9");
}

/* Lays a sample digit, at half its size, from a top left corner. */
static void write_small(const gfit_image *ink, const uint8_t *glyph, int left, int top) {
    for (int y = 0; y < GFIT_GLYPH_SIDE; y++)
        for (int x = 0; x < GFIT_GLYPH_SIDE; x++)
            ink->pixels[(top + y / 2) * ink->width + left + x / 2] +=
                glyph[y * GFIT_GLYPH_SIDE + x] / 4;
}

/* Every third rule is shared between two pixels, and so is half as dark. */
Test(table, a_dense_table_keeps_its_shape) {
    enum { ROWS = 45, COLUMNS = 30, MARGIN = 10, WIDTH = 1000, HEIGHT = 900 };
    const gfit_image ink = no_ink(WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN);
    gfit_rng rng = gfit_rng_stream(1, 0);
    for (int i = 0; i < 2 * ROWS * COLUMNS; i++)
        write_small(&ink, digit_glyph((int)gfit_rng_below(&rng, 10), i / 10).pixels,
                    MARGIN + 2 + i / 2 % COLUMNS * WIDTH / COLUMNS + i % 2 * 13,
                    MARGIN + 3 + i / 2 / COLUMNS * HEIGHT / ROWS);
    const scene page = scene_of(&ink, GREY(0), GREY(255));
    for (int i = 0; i <= ROWS; i++) {
        const int y = MARGIN + i * HEIGHT / ROWS, shared = i % 3 == 1;
        fill_box(&page, (gfit_box){MARGIN, y, MARGIN + WIDTH, y + 1 + shared},
                 GREY(shared ? 170 : 85));
    }
    for (int i = 0; i <= COLUMNS; i++) {
        const int x = MARGIN + i * WIDTH / COLUMNS, shared = i % 3 == 2;
        fill_box(&page, (gfit_box){x, MARGIN, x + 1 + shared, MARGIN + HEIGHT},
                 GREY(shared ? 170 : 85));
    }
    cr_expect_str_eq(find(page), "45x30 ");
}
