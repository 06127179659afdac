#include "classify/score/score.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <stdio.h>

static gfit_glyphs *relabelled(const gfit_glyphs *glyphs, const char *label) {
    gfit_glyphs *copy = no_glyphs();
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        gfit_glyph glyph = *gfit_glyphs_at(glyphs, i);
        glyph.label = label;
        append_glyph(copy, glyph);
    }
    return copy;
}

Test(train, the_seed_decides_the_model_and_the_thread_count_does_not) {
    const gfit_glyphs *glyphs = digit_glyphs(0, 8);
    for (gfit_pick pick = 0; pick <= GFIT_PICK_REPRESENTATIVE; pick++) {
        const gfit_train_options options = {.size = sizeof options,
                                            .per_class = 5,
                                            .pick = pick,
                                            .unlabelled = digit_glyphs(50, 4)};
        const size_t size = sizeof(gfit_context);
        cr_expect(same_model(trained(glyphs, &options, &(gfit_context){size, .threads = 1}),
                             trained(glyphs, &options, &(gfit_context){size, .threads = 3})));
    }
    const gfit_train_options one = {.size = sizeof one, .per_class = 1};
    const gfit_model *a = trained(glyphs, &one, &(gfit_context){sizeof(gfit_context), .seed = 1});
    const gfit_model *b = trained(glyphs, &one, &(gfit_context){sizeof(gfit_context), .seed = 2});
    cr_expect_arr_neq(a->index.glyphs, b->index.glyphs, 10 * GFIT_GLYPH_PIXELS);
}

Test(train, classes_are_in_label_order_and_keep_their_first_examples) {
    static const char *const labels[] = {"b", "10", "é", "9", "b", "b"};
    gfit_glyphs *glyphs = no_glyphs();
    for (int i = 0; i < 6; i++)
        append_glyph(glyphs, (gfit_glyph){digit_glyph(i, 0).pixels, labels[i], .input = ""});
    const gfit_model *model = TRAINED(glyphs, .per_class = 2, .pick = GFIT_PICK_FIRST);
    cr_assert_eq(gfit_model_classes(model), 4);
    cr_expect_str_eq(gfit_model_label(model, 0), "9");
    cr_expect_str_eq(gfit_model_label(model, 3), "é");
    cr_expect(gfit_model_examples(model, 1) == 1 && gfit_model_examples(model, 2) == 2);
    cr_expect_arr_eq(gfit_model_example(model, 2, 1), digit_glyph(4, 0).pixels, GFIT_GLYPH_PIXELS);
    cr_expect(!gfit_model_example(model, 2, 2) && !gfit_model_label(model, 4));
}

Test(train, adding_gives_what_training_on_everything_would) {
    const gfit_model *lender = trained(digit_glyphs(100, 12), NULL, NULL);
    for (gfit_kernel kernel = GFIT_KERNEL_INVARIANT; kernel <= GFIT_KERNEL_ONLINE; kernel++) {
        gfit_glyphs *later = digit_glyphs(2, 4), *all = digit_glyphs(0, 6);
        const gfit_glyph novel = {digit_glyph(1, 99).pixels, "l", .input = ""};
        append_glyph(later, novel);
        append_glyph(all, novel);
        const gfit_model *first = TRAINED(digit_glyphs(0, 2), .kernel = kernel, .borrow = lender);
        gfit_model *grown;
        assert_ok(gfit_model_add(first, later, NULL, &grown, &error));
        cr_expect(same_model(kept_model(grown), TRAINED(all, .kernel = kernel, .borrow = lender)));
    }
}

Test(train, a_borrower_holds_the_lenders_transforms) {
    const gfit_model *lender = trained(digit_glyphs(100, 12), NULL, NULL);
    size_t count;
    const double *borrowed =
        gfit_borrowed_transforms(TRAINED(digit_glyphs(0, 1), .borrow = lender), &count);
    cr_assert_eq(count, 120);
    cr_expect_arr_eq(borrowed + 4 * 13, gfit_model_transform(lender, 1, 1)->a, 4 * sizeof(double));
    gfit_borrowed_transforms(
        TRAINED(digit_glyphs(0, 1), .borrow = TRAINED(digit_glyphs(9, 1), .per_class = 1)), &count);
    cr_expect_eq(count, 0, "single examples have no transforms to lend");
}

Test(train, representatives_beat_arbitrary_examples) {
    const gfit_glyphs *glyphs = digit_glyphs(0, 16), *tests = digit_glyphs(400, 30);
    double arbitrary = 0;
    for (int draw = 0; draw < 4; draw++)
        arbitrary += accuracy_of(trained(digit_glyphs(4 * draw, 1), NULL, NULL), tests, 0) / 4;
    const gfit_model *chosen = TRAINED(glyphs, .per_class = 1, .pick = GFIT_PICK_REPRESENTATIVE);
    cr_expect_eq(chosen->index.count, 10);
    cr_expect_geq(accuracy_of(chosen, tests, 0), arbitrary + 0.01, "%g, %g",
                  accuracy_of(chosen, tests, 0), arbitrary);
}

Test(train, unlabelled_glyphs_help_and_their_labels_are_never_read) {
    const gfit_glyphs *examples = digit_glyphs(0, 1), *tests = digit_glyphs(400, 30);
    const gfit_glyphs *others = digit_glyphs(100, 40);
    const gfit_model *model = TRAINED(examples, .unlabelled = others);
    cr_expect_geq(accuracy_of(model, tests, 0),
                  accuracy_of(trained(examples, NULL, NULL), tests, 0) + 0.04);
    cr_expect(same_model(model, TRAINED(examples, .unlabelled = relabelled(others, "wrong"))));
}

Test(train, classes_that_the_unlabelled_glyphs_lack_do_not_claim_them) {
    gfit_glyphs *others = no_glyphs();
    for (int i = 0; i < 400; i++) append_glyph(others, digit_glyph(i % 2 ? 0 : 1, 100 + i / 2));
    const gfit_model *model = TRAINED(digit_glyphs(0, 1), .unlabelled = others);
    const size_t elsewhere = model->index.count - model->index.class_start[2] - 8;
    cr_expect_geq(model->recipe.self_labelled, 370);
    cr_expect_leq(elsewhere, 12);
}

Test(train, copies_of_an_example_change_nothing) {
    gfit_glyphs *padded = digit_glyphs(0, 2);
    for (int i = 0; i < 50; i++) append_glyph(padded, digit_glyph(3, i % 2));
    cr_expect(same_model(trained(padded, NULL, NULL), trained(digit_glyphs(0, 2), NULL, NULL)));
}

Test(train, a_class_of_one_is_not_drowned_by_large_ones) {
    gfit_glyphs *glyphs = no_glyphs(), *tests = no_glyphs();
    for (int i = 0; i < 500; i++)
        if (i % 10 != 3 || i == 3) append_glyph(glyphs, digit_glyph(i % 10, i / 10));
    for (int i = 0; i < 100; i++) append_glyph(tests, digit_glyph(3, 400 + i));
    const double accuracy = accuracy_of(trained(glyphs, NULL, NULL), tests, 0);
    cr_expect_geq(accuracy, 0.98, "%g", accuracy);
}

Test(train, refuses_what_cannot_be_learned) {
    gfit_model *model;
    const gfit_glyphs *glyphs = digit_glyphs(0, 1);
    expect_failure(gfit_train(no_glyphs(), NULL, NULL, &model, &error), GFIT_BAD_INPUT, "no ink");
    expect_failure(gfit_train(relabelled(glyphs, NULL), NULL, NULL, &model, &error), GFIT_BAD_INPUT,
                   "no label");
    const gfit_train_options options = {.size = sizeof options, .bandwidth = 50};
    expect_failure(gfit_train(glyphs, &options, NULL, &model, &error), GFIT_BAD_ARGUMENT,
                   "bandwidth");
    gfit_glyphs *many = no_glyphs();
    for (int i = 0; i <= GFIT_MAX_CLASSES; i++) {
        char label[16];
        snprintf(label, sizeof label, "%d", i);
        append_glyph(many, (gfit_glyph){digit_glyph(0, 0).pixels, label, .input = ""});
    }
    expect_failure(gfit_train(many, NULL, NULL, &model, &error), GFIT_BAD_INPUT, "limit");
    cr_expect_null(model);
}
