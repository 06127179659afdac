/* The commands that take glyphs from pages that are not cut up. */
#include "tests/cli/inputs.h"
#include "tests/support/digits.h"
#include "tests/support/forms.h"
#include "tests/support/outcomes.h"

static const char *page_of(const char *name, const char *first_line, const char *second_line) {
    const form sheet = blank_form(400, second_line ? 200 : 120);
    write_text(&sheet, first_line, 200, 60, 40);
    if (second_line) write_text(&sheet, second_line, 200, 140, 40);
    const scene page = scene_of_form(&sheet, GREY(0), GREY(20));
    return save_png(name, &page);
}

Test(cli_teach, a_sheet_teaches_a_class_a_row_and_says_how_many_it_found) {
    const char *model = temp_path("model.npz");
    const program_result result =
        GLYPHFIT("train", page_of("sheet.png", "4444", "222"), "--rows", "α,β", "-o", model);
    expect_holds(result.err, "row 1 has 4");
    expect_holds(result.err, "row 2 has 3");
    cr_expect_str_eq(
        program_output(GLYPHFIT("read", page_of("line.png", "2442", NULL), "--model", model)),
        "βααβ\n");
}

Test(cli_teach, a_glyph_that_is_alone_in_its_row_is_not_cut_in_two) {
    const char *rows[] = {"0", "N", "4", "V"};
    const form sheet = blank_form(400, 440);
    for (int i = 0; i < 4; i++) write_text(&sheet, rows[i], 200, 70 + 100 * i, 60);
    const scene page = scene_of_form(&sheet, GREY(0), GREY(20));
    const program_result result = GLYPHFIT("train", save_png("sheet.png", &page), "--rows",
                                           "a,b,c,d", "-o", temp_path("model.npz"));
    expect_holds(result.err, "4 classes, 4 examples");
}

Test(cli_teach, transcribed_lines_teach_from_nothing) {
    page_of("a.png", "0247", NULL);
    page_of("b.png", "7420", NULL);
    page_of("c.png", "20724", NULL);
    const char *lines = temp_text("lines.csv", "file,text\na.png,abcd\nb.png,dcba\nc.png,badbc\n");
    const char *model = temp_path("model.npz");
    program_output(GLYPHFIT("train", "--transcripts", lines, "-o", model));
    cr_expect_str_eq(
        program_output(GLYPHFIT("read", page_of("line.png", "4707", NULL), "--model", model)),
        "cdad\n");
    expect_holds(program_output(GLYPHFIT("eval", model, "--transcripts", lines)), "(0 of 13)");
}

Test(cli_teach, the_groups_of_a_cut_page_can_be_trained_on) {
    const char *page = page_of("page.png", "470470", "007744");
    program_output(GLYPHFIT("cluster", page, "--cut", "--groups", "3", "-o", temp_path("sorted")));
    cr_expect_eq(count_entries(temp_path("sorted/groups")), 3);
    cr_expect_eq(count_lines(file_contents(temp_path("sorted/groups.csv"), &(size_t){0})), 1 + 12);
    expect_holds(GLYPHFIT("train", temp_path("sorted/groups"), "-o", temp_path("model.npz")).err,
                 "3 classes");
}

Test(cli_teach, eval_of_lines_gives_percentages_and_refuses_the_options_of_single_images) {
    page_of("a.png", "0247", NULL);
    const char *lines = temp_text("lines.csv", "file,text\na.png,0247\n");
    const char *out = program_output(GLYPHFIT("eval", "builtin:digits", "--transcripts", lines));
    expect_holds(strstr(out, "calibration error"), "%\n");
    expect_refusal(GLYPHFIT("eval", "builtin:digits", "--transcripts", lines, "--unknown", "0.1"),
                   2, "need DATA");
    expect_refusal(GLYPHFIT("eval", "builtin:digits", "--transcripts", lines, "--score", "latent"),
                   2, "need DATA");
}

static double non_glyphs_in(const char *path) {
    gfit_model *model;
    assert_ok(gfit_model_load(path, &model, &error));
    const json_t *manifest = parse_json(gfit_model_manifest(kept_model(model)));
    return number_in(json_object_get(manifest, "lines"), "non_glyphs");
}

/* The glyphs touch, so that some of the ink is cut wrongly. */
Test(cli_teach, a_model_of_templates_keeps_no_ink_from_its_lines) {
    const char *lines = "file,text\n", *const texts[] = {"0247", "7420", "2072", "4407", "7024"};
    for (int i = 0; i < 10; i++) {
        const form sheet = blank_form(400, 120);
        for (int k = 0; k < 4; k++)
            write_text(&sheet, text_of("%c", texts[i % 5][k]), 150 + (25 + i) * k, 60, 40);
        const scene page = scene_of_form(&sheet, GREY(0), GREY(20));
        lines = text_of("%s%s,%s\n", lines, save_png(text_of("%d.png", i), &page), texts[i % 5]);
    }
    const char *csv = temp_text("lines.csv", lines), *model = temp_path("model.npz");
    program_output(GLYPHFIT("train", "--transcripts", csv, "-o", model));
    cr_assert_gt(non_glyphs_in(model), 0);
    program_output(GLYPHFIT("train", "--transcripts", csv, "--templates", "1", "-o", model));
    cr_expect_eq(non_glyphs_in(model), 0);
    program_output(GLYPHFIT("add", model, "--transcripts", csv, "-o", model));
    cr_expect_eq(non_glyphs_in(model), 0);
}
