#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/forms.h"
#include "tests/support/outcomes.h"

static const char *skewed_sheet(void) {
    const form_grid grid = {70, 70, 64, 60, 3, 4};
    form sheet = blank_form(400, 320);
    sheet.turn = 0.06;
    draw_grid(&sheet, grid);
    write_cells(&sheet, grid, "0,2,4,7,0,,4,7,0,2,4,7");
    const scene page = scene_of_form(&sheet, GREY(50), RGB(200, 30, 30));
    return save_jpeg("sheet.jpg", &page, (jpeg_form){0});
}

Test(ruled_sheet, gives_every_cell_in_order_with_its_column_s_label) {
    const gfit_source_options options = {
        .size = sizeof options, .find_cells = true, .labels = temp_text("labels", "0\n2\n4\n7\n")};
    gfit_source *source;
    gfit_glyphs *glyphs = no_glyphs();
    assert_ok(gfit_source_open(skewed_sheet(), &options, NULL, &source, &error));
    cr_expect_eq(gfit_source_count(source), 12);
    assert_ok(gfit_source_read(source, SIZE_MAX, NULL, glyphs, &error));
    gfit_source_close(source);
    cr_assert_eq(gfit_glyphs_count(glyphs), 12);
    for (size_t i = 0; i < 12; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        cr_expect(glyph->index == i && glyph->label[0] == "0247"[i % 4]);
        cr_expect_eq(glyph->state, i == 5 ? GFIT_GLYPH_BLANK : GFIT_GLYPH_INKED, "cell %zu", i);
        if (i != 5) /* so it has none of the ruling */
            cr_expect(glyph->box.height >= 36 && glyph->box.height <= 44 && glyph->box.width <= 36);
    }
}

Test(ruled_sheet, says_when_there_is_no_ruling) {
    const form sheet = blank_form(300, 200);
    write_text(&sheet, "247", 150, 100, 40);
    const scene page = scene_of_form(&sheet, GREY(0), GREY(0));
    gfit_source_options options = {.size = sizeof options, .find_cells = true};
    gfit_source *source;
    expect_failure(gfit_source_open(save_png("a.png", &page), &options, NULL, &source, &error),
                   GFIT_BAD_INPUT, "a.png: no ruled cells");
    options.cell_width = options.cell_height = 20;
    expect_failure(gfit_source_open(skewed_sheet(), &options, NULL, &source, &error),
                   GFIT_BAD_ARGUMENT, "not both");
}

Test(ruled_sheet, ids_number_the_cells_and_do_not_name_the_sheets) {
    size_t size;
    const char *sheet = file_contents(skewed_sheet(), &size), *labels = "id,label\n";
    temp_file("sheets/1.jpg", sheet, size);
    temp_file("sheets/2.jpg", sheet, size);
    for (int i = 0; i < 24; i++) labels = text_of("%s%d,%c\n", labels, i + 1, "0247"[i % 4]);
    const gfit_source_options options = {
        .size = sizeof options, .find_cells = true, .labels = temp_text("labels.csv", labels)};
    gfit_source *source;
    gfit_glyphs *glyphs = no_glyphs();
    assert_ok(gfit_source_open(temp_path("sheets"), &options, NULL, &source, &error));
    assert_ok(gfit_source_read(source, SIZE_MAX, NULL, glyphs, &error));
    gfit_source_close(source);
    cr_assert_eq(gfit_glyphs_count(glyphs), 24);
    for (size_t i = 0; i < 24; i++)
        cr_expect_eq(gfit_glyphs_at(glyphs, i)->label[0], "0247"[i % 4]);
}
