#include "tests/cli/inputs.h"
#include "tests/support/encoders.h"
#include "tests/support/forms.h"

#include <glyphfit/read.h>

static const form_grid GRID = {70, 110, 130, 60, 3, 3};
static const char TEXTS[] = "7,,24,40,2,,,427,4";
static const char AS_TEXT[] = "7\t\t24\n40\t2\t\n\t427\t4\n", AS_CSV[] = "7,,24\n40,2,\n,427,4\n";

/* Red marks in a skewed table, under a line of writing. */
static const char *marks(const char *name, double turn) {
    form sheet = blank_form(520, 480);
    sheet.turn = turn;
    write_text(&sheet, "240", 260, 65, 36);
    draw_grid(&sheet, GRID);
    write_cells(&sheet, GRID, TEXTS);
    const scene page = scene_of_form(&sheet, GREY(50), RGB(200, 30, 30));
    return save_png(name, &page);
}

static const char *line_of(const char *name, const char *text) {
    const form sheet = blank_form(400, 120);
    write_text(&sheet, text, 200, 60, 40);
    const scene page = scene_of_form(&sheet, GREY(0), GREY(20));
    return save_png(name, &page);
}

static json_t *pages_in(const char *output) {
    return json_object_get(parse_json(output), "pages");
}

Test(cli_read, text_has_tabs_between_cells_and_a_form_feed_between_pages) {
    const char *out =
        program_output(GLYPHFIT("read", marks("a.png", 0.04), line_of("b.png", "42")));
    cr_expect_str_eq(out, text_of("240\n%s\f42\n", AS_TEXT));
}

Test(cli_read, csv_is_the_table_alone_or_else_the_words) {
    const char *table = marks("a.png", 0.04), *line = line_of("b.png", "42   27");
    const program_result result = GLYPHFIT("read", table, line, line, table, "--format", "csv");
    cr_expect_str_eq(program_output(result), text_of("%s\n42,27\n42,27\n\n%s", AS_CSV, AS_CSV));
    expect_holds(result.err, "leaves out 2 lines");

    const char *list = program_output(GLYPHFIT("read", table, "--format", "csv-list"));
    cr_expect_eq(count_lines(list), 1 + 1 + 9);
    expect_holds(list, text_of("\n%s,1,,1,,240,", table));
    expect_holds(list, text_of("\n%s,1,1,3,2,427,", table));
}

Test(cli_read, json_gives_each_cell_its_box) {
    const json_t *page = json_array_get(
        pages_in(program_output(GLYPHFIT("read", marks("a.png", 0), "--format", "json"))), 0);
    cr_expect(number_in(page, "page") == 1 && number_in(page, "width") == 520);
    cr_expect_eq(json_array_size(json_object_get(page, "lines")), 1);
    const json_t *rows =
        json_object_get(json_array_get(json_object_get(page, "tables"), 0), "cells");
    cr_assert_eq(json_array_size(rows), 3);
    json_t *cell = json_array_get(json_array_get(rows, 2), 1);
    cr_expect_str_eq(text_in(cell, "text"), "427");
    cr_expect_eq(json_array_size(json_object_get(cell, "glyphs")), 3);
    const double wanted[] = {200, 230, 130, 60};
    for (size_t i = 0; i < 4; i++)
        cr_expect_float_eq(json_number_value(json_array_get(json_object_get(cell, "box"), i)),
                           wanted[i], 2);
    cr_expect_str_eq(text_in(json_array_get(json_array_get(rows, 0), 1), "text"), "");
}

Test(cli_read, hocr_nests_words_in_cells_and_keeps_names_as_text) {
    const char *out = program_output(GLYPHFIT("read", marks("<a&b>.png", 0), "--format", "hocr"));
    expect_holds(out, "class=\"ocr_page\" title=\"bbox 0 0 520 480; ppageno 0;");
    expect_holds(out, "&lt;a&amp;b&gt;.png");
    expect_holds(out, ">7</span></span></span></p></td>\n<td></td>\n<td><p class=\"ocr_par\"");
    expect_holds(out, "</table>\n</div>\n</body>\n</html>\n");
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

Test(cli_read, hocr_has_paragraphs_and_gives_each_page_its_number_and_resolution) {
    const form sheet = blank_form(400, 120);
    write_text(&sheet, "427", 200, 60, 40);
    const char *pdf = temp_path("a.pdf");
    cr_assert(
        encoder_named("a.pdf")->save(pdf, (gfit_image[]){sheet.writing, sheet.writing}, 2, 0));
    const char *out = program_output(GLYPHFIT("read", marks("a.png", 0), pdf, "--format", "hocr"));
    expect_holds(out, "ppageno 0; image");
    expect_holds(out, "ppageno 1; scan_res 288 288;");
    expect_holds(out, "ppageno 2; scan_res 288 288;");
    cr_expect_eq(count_of(out, "<p class=\"ocr_par\""), 1 + 6 + 2);
    cr_expect_eq(count_of(out, "\"><span class=\"ocr_line\""), 1 + 6 + 2);
}

Test(cli_read, csv_marks_the_place_of_a_page_that_could_not_be_read) {
    const char *good = line_of("a.png", "42"), *bad = temp_text("bad.png", "");
    const char *mark = text_of("\"" GFIT_UNKNOWN_TEXT " unreadable: %s: the file is empty\"", bad);
    const program_result csv = GLYPHFIT("read", good, bad, good, "--format", "csv");
    cr_expect_eq(csv.status, 1);
    cr_expect_str_eq(csv.out, text_of("42\n\n%s\n\n42\n", mark));
    expect_holds(GLYPHFIT("read", good, bad, good, "--format", "csv-list").out,
                 text_of("\n%s,1,,,,%s,0,0,0,0,0\n%s,1,,1,,42,", bad, mark, good));
}

Test(cli_read, a_label_with_a_space_is_one_field) {
    line_of("set/per cent/a.png", "4");
    line_of("set/x/a.png", "2");
    const char *model = temp_path("model.npz");
    program_output(GLYPHFIT("train", temp_path("set"), "-o", model));
    cr_expect_str_eq(program_output(GLYPHFIT("read", line_of("a.png", "424"), "--model", model,
                                             "--format", "csv")),
                     "\"per cent\",x,\"per cent\"\n");
}

Test(cli_read, a_bad_file_keeps_its_place_at_any_number_of_threads) {
    const char *good = line_of("a.png", "42"), *bad = temp_text("bad.png", "not a picture");
    const char *blank = line_of("blank.png", "");
    const program_result one =
        GLYPHFIT("read", good, bad, blank, good, "--format", "json", "--threads", "1");
    cr_expect_eq(one.status, 1);
    expect_holds(one.err, "1 page could not be read");
    const json_t *pages = pages_in(one.out);
    cr_assert_eq(json_array_size(pages), 4);
    expect_holds(text_in(json_array_get(pages, 1), "error"), "bad.png");
    for (size_t i = 0; i < 4; i++)
        cr_expect_eq(json_array_size(json_object_get(json_array_get(pages, i), "lines")),
                     i % 3 == 0);
    cr_expect_str_eq(
        GLYPHFIT("read", good, bad, blank, good, "--format", "json", "--threads", "3").out,
        one.out);

    const program_result alone = GLYPHFIT("read", bad, "--format", "json");
    expect_refusal(alone, 1, "bad.png");
    cr_expect_str_empty(alone.out);
}

Test(cli_read, overlays_have_names_of_their_own_and_replace_no_input) {
    const char *folder = temp_path("out");
    program_output(
        GLYPHFIT("read", marks("a/x.png", 0), line_of("b/x.png", "42"), "--overlay", folder));
    cr_expect_eq(count_entries(folder), 2);
    cr_expect_gt(count_pixels(temp_path("out/x.read.png"), 0x0072b2), 1000);
    const char *drawn = temp_path("out/x.2.read.png");
    cr_expect_gt(count_pixels(drawn, 0x0072b2) + count_pixels(drawn, 0xd55e00), 100);
    expect_refusal(
        GLYPHFIT("read", temp_path("a/x.png"), temp_path("out/x.read.png"), "--overlay", folder), 2,
        "would replace an input");
}

Test(cli_read, layout_overrules_the_ruling) {
    const char *lines = program_output(GLYPHFIT("read", marks("a.png", 0), "--layout", "lines"));
    cr_expect(count_lines(lines) == 4 && !strchr(lines, '\t'), "%s", lines);
    form sheet = blank_form(520, 400);
    sheet.turn = -0.05;
    write_cells(&sheet, GRID, TEXTS);
    const scene page = scene_of_form(&sheet, GREY(0), GREY(20));
    cr_expect_str_eq(
        program_output(GLYPHFIT("read", save_png("b.png", &page), "--layout", "table")), AS_TEXT);
}

Test(cli_read, length_is_a_count_or_a_range) {
    const char *line = line_of("a.png", "427");
    cr_expect_str_eq(program_output(GLYPHFIT("read", line, "--length", "2-4")), "427\n");
    const char *const wrong[] = {"0", "3-2", "2-", "-2", "x", "1001"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        expect_refusal(GLYPHFIT("read", line, "--length", wrong[i]), 2, "such as 2-5");
}

Test(cli_read, grid_auto_gives_other_commands_the_same_cells) {
    const char *table = marks("a.png", 0.04);
    const program_result result =
        GLYPHFIT("classify", "builtin:digits", table, "--grid", "auto", "--format", "csv");
    cr_expect_eq(count_lines(program_output(result)), 1 + 9);
    expect_holds(result.err, "3 by 3");
    expect_holds(result.out, text_of("%s,4,2,", table));
    expect_holds(result.out, text_of("%s,5,,,blank", table));
}

Test(cli_read, reads_the_sample_page) {
    const char *page = SOURCE_DIR "/data/samples/pictures/marks.jpg";
    cr_expect_str_eq(program_output(GLYPHFIT("read", page, "--format", "csv")),
                     "1,17,8,25\n2,9,,9\n3,20,14,34\n4,36,27,63\n5,,50,50\n");
}
