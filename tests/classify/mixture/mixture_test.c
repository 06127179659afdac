#include "classify/model/model.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <stdio.h>

/* The samples from `first` on of the digits from `least` to `most`. */
static gfit_glyphs *some_digits(int least, int most, int first, int each) {
    gfit_glyphs *glyphs = no_glyphs();
    for (int digit = least; digit <= most; digit++)
        for (int k = first; k < first + each; k++) append_glyph(glyphs, digit_glyph(digit, k));
    return glyphs;
}

enum { NOTE_BYTES = 1024 };

static void keep_note(void *user, const char *note) {
    snprintf(user, NOTE_BYTES, "%s", note);
}

static const char *note_of(int each, size_t templates) {
    char *note = temp_memory(NOTE_BYTES);
    trained(digit_glyphs(0, each),
            &(gfit_train_options){.size = sizeof(gfit_train_options), .templates = templates},
            &(gfit_context){.size = sizeof(gfit_context), .note = keep_note, .user = note});
    return note;
}

Test(mixture, templates_beat_as_many_examples) {
    const gfit_glyphs *glyphs = digit_glyphs(0, 60), *tests = digit_glyphs(400, 40);
    const gfit_model *one = TRAINED(glyphs, .templates = 1),
                     *four = TRAINED(glyphs, .templates = 4);
    cr_expect_geq(accuracy_of(one, tests, GFIT_SCORE_FACTORED), 0.965);
    cr_expect_gt(accuracy_of(four, tests, GFIT_SCORE_FACTORED),
                 accuracy_of(TRAINED(glyphs, .per_class = 4), tests, GFIT_SCORE_FACTORED));
    cr_expect_geq(accuracy_of(four, digit_glyphs(400, 10), GFIT_SCORE_TRANSFORM), 0.67);
}

Test(mixture, each_glyph_is_in_one_template_of_five_or_more) {
    const gfit_model *model = TRAINED(digit_glyphs(0, 23), .templates = 40);
    cr_expect_eq(gfit_model_templates(model), 40);
    for (size_t c = 0; c < 10; c++) {
        cr_expect_eq(gfit_model_learnt(model, c), 23);
        for (size_t k = 0; k < gfit_model_examples(model, c); k++)
            cr_expect_geq(gfit_model_averaged(model, c, k), GFIT_FEWEST_AVERAGED);
    }
}

Test(mixture, too_few_glyphs_are_warned_of) {
    cr_expect_not_null(strstr(note_of(4, 1), "averages fewer than 5 images"));
    cr_expect_not_null(strstr(note_of(9, 2), "have under 2 templates"));
    cr_expect_str_empty(note_of(10, 2));
}

Test(mixture, the_file_holds_no_glyph_and_comes_back_whole) {
    const gfit_glyphs *glyphs = digit_glyphs(0, 12), *tests = digit_glyphs(400, 1);
    const gfit_model *model =
        TRAINED(glyphs, .templates = 2, .borrow = trained(digit_glyphs(100, 2), NULL, NULL));
    gfit_model *loaded;
    assert_ok(gfit_model_save(model, temp_path("model.npz"), &error));
    assert_ok(gfit_model_load(temp_path("model.npz"), &loaded, &error));
    cr_expect(same_model(model, kept_model(loaded)));
    for (gfit_score score = 0; score <= GFIT_SCORE_LATENT; score++)
        cr_expect_arr_eq(classified(loaded, tests, score, 2), classified(model, tests, score, 2),
                         20 * sizeof(gfit_match));
    cr_expect_eq(loaded->loan.glyph_count, 0);
    for (size_t k = 0; k < loaded->index.count; k++)
        for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++)
            cr_assert_gt(gfit_distance(gfit_index_glyph(&loaded->index, k),
                                       gfit_glyphs_at(glyphs, i)->pixels),
                         1e-3);

    loaded->moments[3].covariance[0] = -1;
    assert_ok(gfit_model_save(loaded, temp_path("model.npz"), &error));
    expect_failure(gfit_model_load(temp_path("model.npz"), &loaded, &error), GFIT_BAD_INPUT,
                   "moments");
}

Test(mixture, the_thread_count_does_not_change_the_model) {
    const gfit_train_options options = {.size = sizeof options, .templates = 3};
    const gfit_glyphs *glyphs = digit_glyphs(0, 20);
    const gfit_context one = {.size = sizeof one, .threads = 1};
    const gfit_context three = {.size = sizeof three, .threads = 3};
    cr_expect(same_model(trained(glyphs, &options, &one), trained(glyphs, &options, &three)));
}

/* With the probes still in templates of five, half of the new glyphs would be turned away. */
Test(mixture, familiarity_is_calibrated_on_glyphs_that_were_held_out) {
    const gfit_model *model = TRAINED(digit_glyphs(0, 40), .templates = 8);
    const double share = share_unfamiliar(model, digit_glyphs(300, 40), 0.2);
    cr_expect(share > 0.08 && share < 0.32, "%g", share);
    cr_expect_geq(share_unfamiliar(model, noise_glyphs(20), 0.2), 0.95);
}

Test(mixture, a_new_class_can_be_added) {
    const gfit_model *first = TRAINED(some_digits(0, 7, 0, 60), .templates = 4);
    const gfit_model *model = grown_by(first, some_digits(8, 9, 0, 60));
    cr_expect_geq(accuracy_of(model, some_digits(8, 9, 400, 50), GFIT_SCORE_FACTORED), 0.96);
    cr_expect_geq(accuracy_of(model, some_digits(0, 7, 400, 25), GFIT_SCORE_FACTORED), 0.95);
    cr_expect_leq(share_unfamiliar(model, some_digits(8, 9, 400, 50), 0.05), 0.04);
    cr_expect_arr_eq(gfit_model_example(model, 3, 0), gfit_model_example(first, 3, 0),
                     GFIT_GLYPH_PIXELS);
}

Test(mixture, one_glyph_joins_a_template_and_a_new_form_gets_its_own) {
    const gfit_model *first = TRAINED(digit_glyphs(0, 40), .templates = 3);
    const gfit_model *model = grown_by(first, some_digits(7, 7, 99, 1));
    cr_expect_eq(gfit_model_learnt(model, 7), 41);
    cr_expect_eq(gfit_model_examples(model, 7), gfit_model_examples(first, 7));

    gfit_glyphs *forms[2] = {no_glyphs(), no_glyphs()};
    for (int k = 0; k < 40; k++)
        append_glyph(forms[k % 2], (gfit_glyph){digit_glyph(4, k).pixels, "0", .input = ""});
    model = grown_by(TRAINED(some_digits(0, 3, 0, 40), .templates = 3), forms[0]);
    cr_expect_leq(gfit_model_examples(model, 0), 3);
    cr_expect_geq(accuracy_of(model, forms[1], GFIT_SCORE_FACTORED), 0.95);
}

Test(mixture, lends_transforms_drawn_from_its_densities) {
    const gfit_model *lender = TRAINED(digit_glyphs(100, 10), .templates = 1);
    size_t count;
    gfit_borrowed_transforms(TRAINED(digit_glyphs(0, 1), .borrow = lender), &count);
    cr_expect_geq(count, 100);
}

Test(mixture, impossible_options_are_refused) {
    gfit_train_options options = {.size = sizeof options, .templates = GFIT_MAX_TEMPLATES + 1};
    gfit_model *model;
    expect_failure(gfit_train(digit_glyphs(0, 1), &options, NULL, &model, &error),
                   GFIT_BAD_ARGUMENT, "`templates`");
    options.templates = 1;
    options.latent = GFIT_LATENT_CONGEALED;
    expect_failure(gfit_train(digit_glyphs(0, 1), &options, NULL, &model, &error),
                   GFIT_BAD_ARGUMENT, "`latent`");
}
