#include "cli/draw/canvas.h"
#include "tests/cli/inputs.h"

Test(cli_explain, draws_a_row_for_each_class_asked_for) {
    const char *model = digits_model(1), *six = digit_picture("six.png", 6, 0);
    const char *one = temp_path("one.png"), *five = temp_path("five.png");
    const program_result result = GLYPHFIT("explain", model, six, "--top", "1", "-o", one);
    cr_expect_str_empty(program_output(result));
    expect_holds(result.err, "read as '6'");
    program_output(GLYPHFIT("explain", model, six, "--top", "5", "-o", five));
    cr_expect_gt(count_pixels(one, CLI_ORANGE), 0);
    cr_expect_gt(count_pixels(five, CLI_ORANGE), 2 * count_pixels(one, CLI_ORANGE));
}

Test(cli_explain, picks_one_image_of_many) {
    const char *model = digits_model(1), *out = temp_path("why.png"), *sheet = DIGITS_SHEET;
    expect_holds(
        GLYPHFIT("explain", model, sheet, "--grid", "20x20", "--index", "3500", "-o", out).err,
        "read as '7'");
    expect_refusal(GLYPHFIT("explain", model, digits_idx("ten", 0, 1), "--index", "10", "-o", out),
                   1, "holds 10 images");
}

Test(cli_explain, shows_a_blank_picture_without_classes) {
    const char *out = temp_path("why.png");
    const program_result result =
        GLYPHFIT("explain", digits_model(1), digit_picture("blank.png", -1, 0), "-o", out);
    program_output(result);
    expect_holds(result.err, "blank");
    cr_expect_eq(count_pixels(out, CLI_ORANGE), 0);
}

Test(cli_explain, draws_any_label_and_any_file_name) {
    const char *picture = digit_picture("\xff\x1b%s.png", 1, 0), *model = temp_path("model.npz");
    const char *label = text_of("字\U0001F600%0200d", 0), *out = temp_path("why.png");
    program_output(GLYPHFIT("train", picture, "--label", label, "-o", model));
    program_output(GLYPHFIT("explain", model, picture, "-o", out));
    cr_expect_gt(count_pixels(out, CLI_ORANGE), 0);
}

Test(cli_explain, loses_nothing) {
    const char *model = digits_model(1), *six = digit_picture("six.png", 6, 0);
    expect_refusal(GLYPHFIT("explain", model, six, "-o", six), 2, "is not replaced");
    expect_refusal(GLYPHFIT("explain", model, six, "-o", model), 2, "would replace an input");
    const char *old = temp_path("old.png");
    program_output(GLYPHFIT("explain", model, six, "-o", old));
    size_t size;
    const char *bytes = file_contents(old, &size), *copy = temp_file("copy.png", bytes, size);
    expect_refusal(GLYPHFIT("explain", model, old, "-o", old), 2, "would replace an input");
    expect_refusal(GLYPHFIT_WITH(PROGRAM_FULL_DISK, "explain", model, six, "-o", old), 1,
                   "old.png: cannot write");
    cr_expect(same_contents(old, copy));
}

Test(cli_explain, draws_the_template_of_a_congealed_model) {
    const char *model = temp_path("model.npz"), *out = temp_path("why.png");
    program_output(
        GLYPHFIT("train", digits_idx("train", 0, 1), "--latent", "congealed", "-o", model));
    expect_holds(program_output(GLYPHFIT("info", model)), " congealed\n");
    expect_holds(GLYPHFIT("explain", model, digit_picture("zero.png", 0, 0), "-o", out).err,
                 "read as '0'");
    cr_expect_gt(count_pixels(out, CLI_ORANGE), 0);
}

Test(cli_explain, a_model_of_templates_is_explained_grown_and_drawn) {
    const char *model = temp_path("model.npz"), *out = temp_path("out.png");
    const char *zero = digit_picture("zero.png", 0, 100);
    expect_holds(GLYPHFIT("train", digits_idx("train", 0, 6), "--templates", "1", "-o", model).err,
                 "10 classes, 10 templates of 60 examples");
    expect_holds(GLYPHFIT("explain", model, zero, "-o", out).err, "read as '0'");
    expect_holds(program_output(GLYPHFIT("info", model, "-o", out)), " 6         1\n");
    const size_t orange_before = count_pixels(out, CLI_ORANGE);

    expect_holds(GLYPHFIT("add", model, zero, "--label", "o", "-o", model).err,
                 "warning: in 1 of 11 classes, such as \"o\"");
    program_output(GLYPHFIT("info", model, "-o", out));
    cr_expect_gt(count_pixels(out, CLI_ORANGE), orange_before);
    cr_expect_neq(GLYPHFIT("info", model, "-o", model).status, 0);
}
