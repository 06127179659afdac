#include "cli/draw/canvas.h"
#include "tests/cli/inputs.h"

#include <math.h>

Test(cli_eval, agrees_with_a_count_of_what_classify_prints) {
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
        const json_t *counts = json_array_get(json_object_get(figures, "classes"), (size_t)truth);
        cr_expect_eq(number_in(counts, "recall"), (double)confusion[truth][truth] / EACH);
        const json_t *row =
            json_object_get(json_object_get(figures, "confusion"), text_in(counts, "label"));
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

Test(cli_eval, turning_away_is_right_only_for_a_label_that_the_model_lacks) {
    enum { EACH = 20, KNOWN = 6 };
    for (int digit = 0; digit < KNOWN; digit++)
        for (int i = 0; i < 5; i++) digit_picture(text_of("known/%d/%d.png", digit, i), digit, i);
    const char *model = temp_path("six.npz"), *data = digits_idx("test", 200, EACH);
    program_output(GLYPHFIT("train", temp_path("known"), "-o", model));
    const json_t *rows = parse_json(
        program_output(GLYPHFIT("classify", model, data, "--unknown", "0.2", "--format", "json")));
    int away[DIGITS] = {0}, rightly = 0, wrongly = 0, named = 0;
    for (int i = 0; i < EACH * DIGITS; i++) {
        const json_t *row = json_array_get(rows, (size_t)i);
        if (strcmp(text_in(row, "status"), "unknown") == 0) {
            away[i % DIGITS]++;
            ++*(i % DIGITS < KNOWN ? &wrongly : &rightly);
        } else {
            named += text_in(row, "label")[0] - '0' == i % DIGITS;
        }
    }
    cr_assert(rightly > 0 && wrongly > 0);

    const json_t *figures = parse_json(
        program_output(GLYPHFIT("eval", model, data, "--unknown", "0.2", "--format", "json")));
    cr_expect_eq(number_in(figures, "foreign"), (DIGITS - KNOWN) * EACH);
    cr_expect_eq(number_in(figures, "rightly_turned_away"), rightly);
    cr_expect_eq(number_in(figures, "wrongly_turned_away"), wrongly);
    cr_expect_eq(number_in(figures, "correct"), named + rightly);
    for (size_t digit = 0; digit < DIGITS; digit++)
        cr_expect_eq(
            number_in(json_array_get(json_object_get(figures, "classes"), digit), "turned_away"),
            away[digit]);
    const char *table = program_output(
        GLYPHFIT("eval", model, data, "--unknown", "0.2", "--report", temp_path("report")));
    expect_holds(table, text_of("%d rightly, of 80 ", rightly));
    expect_holds(table, text_of("%d wrongly, of 120 ", wrongly));
    expect_holds(table, "9  (unknown)\n");
}

Test(cli_eval, the_report_draws_a_right_turning_away_in_blue) {
    const char *model = digits_model(1), *three = digit_picture("three.png", 3, 1);
    const char *report = temp_path("report"), *confusion = temp_path("report/confusion.png");
    program_output(
        GLYPHFIT("eval", model, three, "--label", "x", "--unknown", "1", "--report", report));
    cr_expect(count_pixels(confusion, CLI_BLUE) > 0 && count_pixels(confusion, CLI_ORANGE) == 0);
    program_output(
        GLYPHFIT("eval", model, three, "--label", "3", "--unknown", "1", "--report", report));
    cr_expect(count_pixels(confusion, CLI_BLUE) == 0 && count_pixels(confusion, CLI_ORANGE) > 0);
}
