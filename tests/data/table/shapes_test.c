/* What holds for tables of any shape, drawn from a seed. The sanitizers check the rest. */
#include "base/random.h"
#include "data/ink/page_ink.h"
#include "data/table/contents.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/forms.h"
#include "tests/support/outcomes.h"

#include <glyphfit/read.h>

#include <math.h>

static double between(gfit_rng *rng, double least, double most) {
    return least + (most - least) * gfit_rng_uniform(rng);
}

/* From one cell to hundreds, from far too small to ample, with writing that may burst out of them,
 * stray strokes, and a page that may cut the table off. */
static scene any_table(gfit_rng *rng) {
    static const char *const texts[] = {"", "7", "0", "N", "-", "42", "704"};
    const double side = exp(between(rng, log(8), log(70)));
    form_grid grid = {.width = side * between(rng, 0.7, 2.5), .height = side};
    grid.left = between(rng, -10, 40);
    grid.top = between(rng, -10, 40);
    grid.rows = (int)exp(between(rng, 0, log(500 / grid.height)));
    grid.columns = (int)exp(between(rng, 0, log(600 / grid.width)));
    const double width = 60 + grid.columns * grid.width, height = 60 + grid.rows * grid.height;
    form sheet = blank_form((int)width, (int)height);
    sheet.turn = between(rng, -0.1, 0.1);
    sheet.recede = between(rng, -0.2, 0.2);
    sheet.bend = between(rng, 0, 8);
    draw_grid(&sheet, grid);
    const double size = side * between(rng, 0.4, 1.3);
    for (int row = 0; row < grid.rows; row++)
        for (int column = 0; column < grid.columns; column++)
            write_text(&sheet, texts[gfit_rng_below(rng, sizeof texts / sizeof *texts)],
                       grid.left + (column + between(rng, 0.3, 0.7)) * grid.width,
                       grid.top + (row + between(rng, 0.3, 0.7)) * grid.height, size);
    for (size_t strays = gfit_rng_below(rng, 4); strays > 0; strays--) {
        const double x = between(rng, 0, width), y = between(rng, 0, height);
        draw_rule(&sheet, x, y, width - y, height - x);
    }
    return scene_of_form(&sheet, GREY(60), GREY(20));
}

static gfit_picture grey_of(scene page) {
    const size_t area = (size_t)page.width * (size_t)page.height;
    uint8_t *pixels = temp_memory(area);
    for (size_t i = 0; i < area; i++) pixels[i] = page.pixels[i].at[0];
    return (gfit_picture){pixels, (size_t)page.width, (size_t)page.height, 1};
}

static bool is_on(const gfit_page *page, gfit_rectangle box) {
    return box.width >= 0 && box.height >= 0 &&
           (box.width * box.height == 0 ||
            (box.x >= 0 && box.y >= 0 && box.x + box.width <= (int)page->width &&
             box.y + box.height <= (int)page->height));
}

static bool are_sound(const gfit_page *page, const gfit_line *lines, size_t count) {
    for (const gfit_line *line = lines; line < lines + count; line++) {
        if (!is_on(page, line->box) || !(line->probability >= 0 && line->probability <= 1.0001) ||
            !*line->text != !line->glyph_count)
            return false;
        for (size_t i = 0; i < line->glyph_count; i++)
            if (!is_on(page, line->glyphs[i].box)) return false;
    }
    return true;
}

Test(table_shapes, whatever_is_read_lies_on_the_page) {
    enum { DRAWS = 40 };
    const gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL);
    size_t tables = 0;
    for (uint64_t draw = 0; draw < DRAWS; draw++) {
        gfit_rng rng = gfit_rng_stream(19, draw);
        const gfit_picture picture = grey_of(any_table(&rng));
        const gfit_read_options options = {
            .size = sizeof options, .layout = draw % 4 ? GFIT_LAYOUT_AUTO : GFIT_LAYOUT_TABLE};
        gfit_page_reader *reader;
        gfit_page *page;
        assert_ok(gfit_page_reader_new(model, &options, NULL, &reader, &error));
        assert_ok(gfit_read_picture(reader, &picture, NULL, &page, &error));
        bool sound = are_sound(page, page->lines, page->line_count);
        for (const gfit_page_table *t = page->tables; t < page->tables + page->table_count; t++)
            sound &= is_on(page, t->box) && are_sound(page, t->cells, t->rows * t->columns);
        cr_expect(sound, "draw %d", (int)draw);
        tables += page->table_count;
        gfit_page_free(page);
        gfit_page_reader_free(reader);
    }
    cr_expect_geq(tables, 18, "%zu tables", tables);
}

/* A lattice whose corners stray by up to two cells, as when strokes are taken for rules. */
static gfit_table tangled_table(gfit_rng *rng, scene page) {
    gfit_table table;
    const int rows = 2 + (int)gfit_rng_below(rng, 20), columns = 2 + (int)gfit_rng_below(rng, 20);
    cr_assert(gfit_table_allocate(&table, rows, columns));
    const double stray = between(rng, 0, 2);
    gfit_corner *corner = table.corners;
    for (int y = 0; y <= rows; y++)
        for (int x = 0; x <= columns; x++, corner++) {
            corner->x = (float)((x + between(rng, -stray, stray)) * page.width / columns);
            corner->y = (float)((y + between(rng, -stray, stray)) * page.height / rows);
        }
    return table;
}

static int ink_area(const gfit_ink_workspace *work) {
    int area = 0;
    for (int i = 0; i < work->component_count; i++) area += work->components[i].area;
    return area;
}

Test(table_shapes, tangled_cells_share_out_the_ink_and_lose_none) {
    for (uint64_t draw = 0; draw < 100; draw++) {
        gfit_rng rng = gfit_rng_stream(23, draw);
        const scene page = any_table(&rng);
        const gfit_raster raster = {page.width,  page.height,
                                    3,           .origin = page.pixels->at,
                                    .across = 4, .down = 4L * page.width};
        gfit_page_ink ink;
        assert_ok(gfit_page_flatten(&raster, GFIT_INK_DARK, &ink, &error));
        gfit_page_threshold(&ink);
        const int area = ink_area(ink.work);
        gfit_table table = tangled_table(&rng, page);
        gfit_contents contents;
        cr_assert(gfit_find_contents(ink.work, &(gfit_tables){1, &table}, &contents));
        cr_expect_eq(ink_area(ink.work), area, "draw %d", (int)draw);
        for (int i = 0; i < contents.starts[contents.cells + 1]; i++)
            cr_expect_gt(ink.work->components[contents.components[i]].area, 0, "draw %d",
                         (int)draw);
        gfit_contents_free(&contents);
        gfit_table_free(&table);
        gfit_page_ink_free(&ink);
    }
}
