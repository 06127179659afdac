#include "cli/canvas.h"
#include "tests/cli/inputs.h"

#include <math.h>

Test(cli_eval, agrees_with_a_tally_of_what_classify_prints) {
    enum { EACH = 10, COUNT = EACH * DIGITS, BINS = 15 };
    const char *model = digits_model(1), *data = digits_idx("test", 200, EACH);
    const json_t *rows =
        parse_json(program_output(GLYPHFIT("classify", model, data, "--format", "json")));
    int confusion[DIGITS][DIGITS] = {{0}}, correct = 0;
    double gap[BINS + 1] = {0}, calibration_error = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const json_t *row = json_array_get(rows, i);
        const size_t answer = (size_t)(text_in(row, "label")[0] - '0');
        const double probability = number_in(row, "probability");
        confusion[i % DIGITS][answer]++;
        correct += answer == i % DIGITS;
        gap[(int)(probability * BINS)] += probability - (answer == i % DIGITS);
    }
    gap[BINS - 1] += gap[BINS]; /* certainty belongs to the last bin */
    for (int bin = 0; bin < BINS; bin++) calibration_error += fabs(gap[bin]) / COUNT;

    const json_t *figures =
        parse_json(program_output(GLYPHFIT("eval", model, data, "--format", "json")));
    cr_expect_eq(number_in(figures, "count"), COUNT);
    cr_expect_eq(number_in(figures, "correct"), correct);
    cr_expect_eq(number_in(figures, "accuracy"), (double)correct / COUNT);
    cr_expect(fabs(number_in(figures, "calibration_error") - calibration_error) <= 1e-9);
    for (int truth = 0; truth < DIGITS; truth++) {
        const json_t *tally = json_array_get(json_object_get(figures, "classes"), (size_t)truth);
        cr_expect_eq(number_in(tally, "recall"), (double)confusion[truth][truth] / EACH);
        const json_t *row =
            json_object_get(json_object_get(figures, "confusion"), text_in(tally, "label"));
        for (int answer = 0; answer < DIGITS; answer++)
            cr_expect_eq(json_integer_value(json_object_get(row, text_of("%d", answer))),
                         confusion[truth][answer]);
    }
    expect_holds(program_output(GLYPHFIT("eval", model, data)),
                 text_of("%d.00%% (%d of 100)", correct, correct));
}

Test(cli_eval, blank_images_and_foreign_labels_count_as_wrong) {
    const char *model = digits_model(1);
    digit_picture("set/3/ink.png", 3, 0);
    digit_picture("set/3/none.png", -1, 0);
    digit_picture("set/字/a.png", 4, 0);
    const program_result result = GLYPHFIT("eval", model, temp_path("set"));
    expect_holds(program_output(result), "(1 of 3)");
    expect_holds(result.out, "\n       3  4  字  (none)\n"
                             "3      1  .   .       1\n"
                             "字     .  1   .       .\n");
    expect_holds(result.err, "such as '字', count as wrong: 1 image");
    expect_refusal(GLYPHFIT("eval", model, temp_path("set/3/ink.png")), 1, "has no label");
}

Test(cli_eval, many_classes_get_a_list_and_a_picture_of_bounded_size) {
    const char *labels = "";
    for (int i = 0; i < 200; i++) labels = text_of("%sclass %d\n", labels, i);
    const char *report = temp_path("report");
    const char *out =
        program_output(GLYPHFIT("eval", digits_model(1), digits_idx("test", 1, 20), "--labels",
                                temp_text("labels.txt", labels), "--report", report));
    expect_holds(out, "The commonest confusions");
    expect_holds(out, "read as");
    cr_expect_lt(count_pixels(temp_path("report/confusion.png"), CLI_WHITE), 2000 * 2000);
}

Test(cli_eval, the_report_shows_orange_only_for_mistakes) {
    const char *model = digits_model(1), *three = digit_picture("three.png", 3, 0);
    const char *report = text_of("%snew/report", temp_path(""));
    const char *confusion = text_of("%s/confusion.png", report);
    const char *mistakes = text_of("%s/mistakes.png", report);
    program_output(GLYPHFIT("eval", model, three, "--label", "3", "--report", report));
    cr_expect_gt(count_pixels(confusion, CLI_BLUE), 0);
    cr_expect_eq(count_pixels(confusion, CLI_ORANGE), 0);
    cr_expect_eq(count_pixels(mistakes, CLI_ORANGE), 0);
    program_output(GLYPHFIT("eval", model, three, "--label", "8", "--report", report));
    cr_expect_eq(count_pixels(confusion, CLI_BLUE), 0);
    cr_expect_gt(count_pixels(confusion, CLI_ORANGE), 0);
    cr_expect_gt(count_pixels(mistakes, CLI_ORANGE), 0);
    expect_refusal(GLYPHFIT("eval", model, mistakes, "--label", "3", "--report", report), 2,
                   "would replace an input");
    expect_refusal(GLYPHFIT("eval", model, three, "--label", "3", "--report", three), 1, three);
}
