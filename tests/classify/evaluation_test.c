#include "classify/evaluation.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

static void add(gfit_evaluation *evaluation, int times, const char *truth, const char *answer,
                double probability) {
    for (int i = 0; i < times; i++)
        cr_assert_eq(gfit_evaluation_add(evaluation, truth, answer, probability, NULL), GFIT_OK);
}

Test(evaluation, counts_missing_answers_and_foreign_labels_as_wrong) {
    enum { B, A, FOREIGN };
    gfit_evaluation evaluation = {0};
    add(&evaluation, 1, "b", NULL, 0);
    add(&evaluation, 2, "b", "a", 0.5);
    add(&evaluation, 3, "b", "b", 0.5);
    add(&evaluation, 4, "a", "a", 0.5);
    add(&evaluation, 10, "?", "a", 0.5);

    cr_expect_eq(evaluation.count, 20);
    cr_expect_eq(evaluation.unanswered, 1);
    cr_expect_eq(gfit_evaluation_accuracy(&evaluation), 7.0 / 20);
    cr_assert_eq(evaluation.class_count, 3);
    cr_expect_str_eq(evaluation.classes[FOREIGN].label, "?");
    cr_expect_eq(evaluation.classes[B].count, 6);
    cr_expect_eq(evaluation.classes[B].correct, 3);
    cr_expect_eq(evaluation.classes[A].answered, 16);
    cr_expect_eq(gfit_evaluation_confusion(&evaluation, B, GFIT_NONE), 1);
    cr_expect_eq(gfit_evaluation_confusion(&evaluation, B, A), 2);
    cr_expect_eq(gfit_evaluation_confusion(&evaluation, B, B), 3);
    cr_expect_eq(gfit_evaluation_confusion(&evaluation, A, B), 0);
    cr_expect_eq(gfit_evaluation_confusion(&evaluation, A, GFIT_NONE), 0);
    gfit_evaluation_free(&evaluation);
}

Test(evaluation, opposite_miscalibrations_in_different_bins_do_not_cancel) {
    gfit_evaluation evaluation = {0};
    add(&evaluation, 8, "a", "a", 1); /* says 1 and is right 0.8 of the time */
    add(&evaluation, 2, "a", "b", 1);
    add(&evaluation, 15, "a", "a", 0.3); /* says 0.3 and is right 0.5 of the time */
    add(&evaluation, 15, "a", "b", 0.3);
    add(&evaluation, 7, "a", "a", 0.7); /* calibrated */
    add(&evaluation, 3, "a", "b", 0.7);
    const double expected = (10 * 0.2 + 30 * 0.2) / 50;
    cr_expect(fabs(gfit_evaluation_calibration_error(&evaluation) - expected) <= 1e-12);
    gfit_evaluation_free(&evaluation);
}

Test(evaluation, stores_only_the_cells_that_occur_and_limits_the_labels) {
    gfit_evaluation evaluation = {0};
    for (int i = 0; i < GFIT_MAX_EVALUATED_LABELS; i++) {
        char label[16];
        snprintf(label, sizeof label, "%d", i);
        add(&evaluation, 1, label, "0", 1);
    }
    cr_expect_eq(evaluation.correct, 1);
    cr_expect_eq(evaluation.classes[GFIT_MAX_EVALUATED_LABELS - 1].row_length, 1);
    add(&evaluation, 1, "12345", "12345", 1);
    cr_expect_eq(evaluation.classes[12345].correct, 1);
    cr_expect_eq(gfit_evaluation_add(&evaluation, "more", "0", 1, NULL), GFIT_BAD_INPUT);
    gfit_evaluation_free(&evaluation);
}

Test(evaluation, lists_the_commonest_mix_ups_first) {
    enum { A, B, C };
    gfit_evaluation evaluation = {0};
    add(&evaluation, 9, "a", "a", 1);
    add(&evaluation, 8, "a", NULL, 0);
    add(&evaluation, 1, "a", "b", 1);
    add(&evaluation, 2, "b", "c", 1);
    add(&evaluation, 3, "c", "a", 1);
    gfit_mix_up largest[4];
    cr_expect_eq(gfit_evaluation_mix_ups(&evaluation, largest, 4), 3);
    cr_assert_eq(gfit_evaluation_mix_ups(&evaluation, largest, 2), 2);
    cr_expect(largest[0].truth == C && largest[0].answer == A && largest[0].count == 3);
    cr_expect(largest[1].truth == B && largest[1].answer == C && largest[1].count == 2);
    gfit_evaluation_free(&evaluation);
}
