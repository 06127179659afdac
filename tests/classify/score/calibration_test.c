/* Familiarity and probabilities mean what they say, in models of any size and balance. */
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>

/* Samples `first` on of the digits from `low` up to but not including `high`. */
static gfit_glyphs *some_digits(int low, int high, int first, int each) {
    gfit_glyphs *glyphs = no_glyphs();
    for (int digit = low; digit < high; digit++)
        for (int i = first; i < first + each; i++) append_glyph(glyphs, digit_glyph(digit, i));
    return glyphs;
}

Test(calibration, a_rate_turns_away_that_share_of_known_glyphs) {
    const gfit_glyphs *tests = digit_glyphs(400, 40);
    for (int each = 4; each <= 100; each *= 5) {
        const gfit_model *model = trained(digit_glyphs(0, each), NULL, NULL);
        const double few = share_unfamiliar(model, tests, 0.05),
                     half = share_unfamiliar(model, tests, 0.5);
        cr_expect(few >= 0.01 && few <= 0.12, "%g at %d", few, each);
        cr_expect(fabs(half - 0.5) <= 0.2, "%g at %d", half, each);
        cr_expect_geq(share_unfamiliar(model, noise_glyphs(20), 0.05), 0.95, "at %d", each);
    }
}

Test(calibration, most_glyphs_of_other_classes_are_unfamiliar) {
    const gfit_model *model = trained(some_digits(0, 6, 0, 50), NULL, NULL);
    const double share = share_unfamiliar(model, some_digits(6, 10, 400, 40), 0.05);
    cr_expect_geq(share, 0.96, "%g", share);
}

Test(calibration, familiarity_is_the_same_under_every_score_and_nan_without_ink) {
    const gfit_model *model = trained(digit_glyphs(0, 5), NULL, NULL);
    gfit_glyphs *glyphs = some_digits(3, 4, 400, 1);
    gfit_glyph blank = digit_glyph(0, 0);
    blank.state = GFIT_GLYPH_BLANK;
    append_glyph(glyphs, blank);
    double got[GFIT_SCORE_LATENT + 1][2];
    for (gfit_score score = 0; score <= GFIT_SCORE_LATENT; score++) {
        const gfit_classify_options options = {.size = sizeof options, .score = score};
        gfit_match matches[2];
        assert_ok(gfit_recognise(model, glyphs, &options, NULL, matches, got[score], &error));
        cr_expect(got[score][0] == got[0][0] && isnan(got[score][1]));
    }
}

Test(calibration, one_example_is_right_about_as_often_as_it_says) {
    enum { DRAWS = 8, TESTS = 200 };
    const gfit_glyphs *tests = digit_glyphs(400, TESTS / 10);
    double gap = 0;
    for (int draw = 0; draw < DRAWS; draw++) {
        const gfit_model *model = trained(digit_glyphs(draw, 1), NULL, NULL);
        const gfit_match *matches = classified(model, tests, 0, 1);
        for (size_t i = 0; i < TESTS; i++)
            gap += (matches[i].probability - (matches[i].class_index == i % 10)) / (DRAWS * TESTS);
    }
    cr_expect(fabs(gap) <= 0.06, "%g", gap);
}

Test(calibration, many_examples_of_one_class_do_not_draw_the_others_glyphs) {
    const gfit_glyphs *tests = digit_glyphs(400, 30);
    double gain = 0;
    for (int digit = 3; digit <= 9; digit += 2) {
        const gfit_model *small = trained(digit_glyphs(digit, 1), NULL, NULL);
        gfit_model *grown;
        assert_ok(
            gfit_model_add(small, some_digits(digit, digit + 1, 20, 300), NULL, &grown, &error));
        gain += (accuracy_of(kept_model(grown), tests, 0) - accuracy_of(small, tests, 0)) / 4;
    }
    cr_expect_geq(gain, 0.06, "%g", gain);
}
