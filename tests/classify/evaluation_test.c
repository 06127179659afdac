#include "tests/support/outcomes.h"

#include <glyphfit/evaluation.h>
#include <math.h>
#include <stdio.h>

enum { A, B, C, FOREIGN };

/* Of a model that knows a, b and c. */
static gfit_evaluation *new_evaluation(void) {
    gfit_glyphs *glyphs = gfit_glyphs_new();
    uint8_t pixels[GFIT_GLYPH_PIXELS] = {0};
    for (int i = A; i <= C; i++) {
        for (int y = 6; y < 26; y++) pixels[y * GFIT_GLYPH_SIDE + 12 + 4 * i] = UINT8_MAX;
        const gfit_glyph glyph = {
            .pixels = pixels, .label = (char[]){(char)('a' + i), 0}, .input = ""};
        assert_ok(gfit_glyphs_append(glyphs, &glyph, &error));
    }
    gfit_model *model;
    gfit_evaluation *evaluation;
    assert_ok(gfit_train(glyphs, NULL, NULL, &model, &error));
    assert_ok(gfit_evaluation_new(model, &evaluation, &error));
    gfit_model_free(model);
    gfit_glyphs_free(glyphs);
    return evaluation;
}

static void add(gfit_evaluation *evaluation, int times, const char *truth, size_t answer,
                double probability) {
    for (int i = 0; i < times; i++)
        assert_ok(gfit_evaluation_add(evaluation, truth, answer, probability, &error));
}

Test(evaluation, counts_missing_answers_and_foreign_labels_as_wrong) {
    gfit_evaluation *evaluation = new_evaluation();
    add(evaluation, 1, "b", GFIT_NONE, 0);
    add(evaluation, 2, "b", A, 0.5);
    add(evaluation, 3, "b", B, 0.5);
    add(evaluation, 4, "a", A, 0.5);
    add(evaluation, 10, "?", A, 0.5);

    cr_expect_eq(gfit_evaluation_totals(evaluation)->count, 20);
    cr_expect_eq(gfit_evaluation_totals(evaluation)->unanswered, 1);
    cr_expect_eq(gfit_evaluation_totals(evaluation)->accuracy, 7.0 / 20);
    cr_assert_eq(gfit_evaluation_totals(evaluation)->classes, 4);
    cr_expect_str_eq(gfit_evaluation_class(evaluation, FOREIGN)->label, "?");
    cr_expect_eq(gfit_evaluation_class(evaluation, B)->count, 6);
    cr_expect_eq(gfit_evaluation_class(evaluation, B)->correct, 3);
    cr_expect_eq(gfit_evaluation_class(evaluation, A)->answered, 16);
    cr_expect_eq(gfit_evaluation_confusion(evaluation, B, GFIT_NONE), 1);
    cr_expect_eq(gfit_evaluation_confusion(evaluation, B, A), 2);
    cr_expect_eq(gfit_evaluation_confusion(evaluation, B, B), 3);
    cr_expect_eq(gfit_evaluation_confusion(evaluation, A, B), 0);
    cr_expect_eq(gfit_evaluation_confusion(evaluation, A, GFIT_NONE), 0);
    gfit_evaluation_free(evaluation);
}

Test(evaluation, opposite_miscalibrations_in_different_bins_do_not_cancel) {
    gfit_evaluation *evaluation = new_evaluation();
    add(evaluation, 8, "a", A, 1); /* says 1 and is right 0.8 of the time */
    add(evaluation, 2, "a", B, 1);
    add(evaluation, 15, "a", A, 0.3); /* says 0.3 and is right 0.5 of the time */
    add(evaluation, 15, "a", B, 0.3);
    add(evaluation, 7, "a", A, 0.7); /* calibrated */
    add(evaluation, 3, "a", B, 0.7);
    const double expected = (10 * 0.2 + 30 * 0.2) / 50;
    cr_expect(fabs(gfit_evaluation_totals(evaluation)->calibration_error - expected) <= 1e-12);
    gfit_evaluation_free(evaluation);
}

Test(evaluation, stores_only_the_cells_that_occur_and_limits_the_labels) {
    gfit_evaluation *evaluation = new_evaluation();
    for (int i = FOREIGN; i < GFIT_MAX_EVALUATED_LABELS; i++) {
        char label[16];
        snprintf(label, sizeof label, "%d", i);
        add(evaluation, 1, label, A, 1);
    }
    cr_expect_eq(gfit_evaluation_class(evaluation, GFIT_MAX_EVALUATED_LABELS - 1)->row_length, 1);
    add(evaluation, 1, "12345", GFIT_TURNED_AWAY, 0);
    cr_expect_eq(gfit_evaluation_class(evaluation, 12345)->correct, 1);
    cr_expect_eq(gfit_evaluation_add(evaluation, "more", A, 1, NULL), GFIT_BAD_INPUT);
    gfit_evaluation_free(evaluation);
}

Test(evaluation, lists_the_commonest_mix_ups_first) {
    gfit_evaluation *evaluation = new_evaluation();
    add(evaluation, 9, "a", A, 1);
    add(evaluation, 8, "a", GFIT_NONE, 0);
    add(evaluation, 1, "a", B, 1);
    add(evaluation, 2, "b", C, 1);
    add(evaluation, 3, "c", A, 1);
    gfit_confusion largest[4];
    cr_expect_eq(gfit_evaluation_mix_ups(evaluation, largest, 4), 3);
    cr_assert_eq(gfit_evaluation_mix_ups(evaluation, largest, 2), 2);
    cr_expect(largest[0].truth == C && largest[0].answer == A && largest[0].count == 3);
    cr_expect(largest[1].truth == B && largest[1].answer == C && largest[1].count == 2);
    gfit_evaluation_free(evaluation);
}

Test(evaluation, turning_a_glyph_away_is_right_only_if_the_model_lacks_its_label) {
    gfit_evaluation *evaluation = new_evaluation();
    add(evaluation, 1, "a", A, 1);
    add(evaluation, 2, "a", GFIT_TURNED_AWAY, 0.9);
    add(evaluation, 4, "?", GFIT_TURNED_AWAY, 0.9);
    add(evaluation, 8, "?", GFIT_NONE, 0);
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    cr_expect_eq(totals->wrongly_turned_away, 2);
    cr_expect_eq(totals->rightly_turned_away, 4);
    cr_expect_eq(totals->correct, 5);
    cr_expect_eq(totals->calibration_error, 0);
    cr_expect_eq(gfit_evaluation_confusion(evaluation, A, GFIT_TURNED_AWAY), 2);
    gfit_confusion largest;
    cr_expect_eq(gfit_evaluation_mix_ups(evaluation, &largest, 1), 0);
    gfit_evaluation_free(evaluation);
}

Test(evaluation, refuses_an_answer_that_the_model_cannot_give) {
    gfit_evaluation *evaluation = new_evaluation();
    add(evaluation, 1, "?", A, 1);
    cr_expect_eq(gfit_evaluation_add(evaluation, "?", FOREIGN, 1, NULL), GFIT_BAD_ARGUMENT);
    cr_expect_eq(gfit_evaluation_add(evaluation, NULL, A, 1, NULL), GFIT_BAD_ARGUMENT);
    cr_expect_eq(gfit_evaluation_totals(evaluation)->count, 1);
    gfit_evaluation_free(evaluation);
}
