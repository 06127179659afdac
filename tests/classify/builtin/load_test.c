#include "tests/support/digits.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

static gfit_model *builtin(void) {
    gfit_model *model;
    assert_ok(gfit_model_load(GFIT_BUILTIN_DIGITS, &model, &error));
    return kept_model(model);
}

/* Straight strokes in a square of 100, drawn by other code than the model's own examples are. */
typedef struct {
    const char *label;
    double strokes[6][4];
} figure;

static const figure flagged_one = {"1", {{25, 55, 58, 12}, {58, 12, 55, 90}}};
static const figure footed_one = {"1", {{34, 28, 52, 12}, {52, 12, 52, 88}, {32, 88, 72, 88}}};
static const figure crossed_seven = {"7", {{28, 14, 72, 14}, {72, 14, 44, 90}, {36, 54, 78, 52}}};
static const figure hooked_seven = {"7", {{28, 40, 30, 14}, {30, 14, 72, 14}, {72, 14, 56, 90}}};
static const figure open_four = {"4", {{38, 10, 26, 58}, {26, 58, 78, 56}, {62, 26, 58, 92}}};
static const figure square_nine = {
    "9",
    {{30, 12, 70, 12}, {30, 12, 30, 50}, {30, 50, 70, 50}, {70, 12, 70, 88}, {30, 88, 70, 88}}};
static const figure cross = {"X", {{25, 15, 75, 85}, {75, 15, 25, 85}}};

static void append_figure(gfit_glyphs *glyphs, const figure *drawn, double pen, double slant) {
    const gfit_image ink = no_ink(100, 100);
    for (const double(*s)[4] = drawn->strokes; (*s)[0] > 0; s++)
        draw_stroke(&ink, (*s)[0] + slant * (50 - (*s)[1]), (*s)[1],
                    (*s)[2] + slant * (50 - (*s)[3]), (*s)[3], pen);
    assert_ok(gfit_glyphs_add(glyphs, ink.pixels, 1, ink.height, ink.width, &drawn->label,
                              GFIT_INK_LIGHT, NULL, &error));
}

Test(builtin, reads_the_forms_that_the_samples_lack) {
    const figure *const figures[] = {&flagged_one,  &footed_one, &crossed_seven,
                                     &hooked_seven, &open_four,  &square_nine};
    const gfit_model *model = builtin();
    cr_assert_eq(gfit_model_classes(model), 10);
    for (size_t i = 0; i < sizeof figures / sizeof(figure *); i++) {
        gfit_glyphs *glyphs = no_glyphs();
        append_figure(glyphs, figures[i], 4, -0.1);
        append_figure(glyphs, figures[i], 7, 0);
        append_figure(glyphs, figures[i], 10, 0.2);
        cr_expect_eq(accuracy_of(model, glyphs, GFIT_SCORE_FACTORED), 1, "figure %zu", i);
        cr_expect_eq(share_unfamiliar(model, glyphs, 0.02), 0, "figure %zu", i);
    }
    cr_expect_gt(share_unfamiliar(model, noise_glyphs(20), 0.02), 0.94);
}

Test(builtin, learns_a_new_class_from_one_example_and_keeps_its_digits) {
    gfit_glyphs *example = no_glyphs(), *test = digit_glyphs(0, 3);
    append_figure(example, &cross, 7, 0);
    gfit_model *grown;
    assert_ok(gfit_model_add(builtin(), example, NULL, &grown, &error));
    append_figure(test, &cross, 9, 0.15);
    append_figure(test, &crossed_seven, 7, 0);
    cr_expect_eq(accuracy_of(kept_model(grown), test, GFIT_SCORE_FACTORED), 1);
}

Test(builtin, its_prefix_names_no_file) {
    gfit_model *model;
    gfit_error error;
    cr_expect_eq(gfit_model_load("builtin:letters", &model, &error), GFIT_BAD_INPUT);
    cr_expect_not_null(strstr(error.message, GFIT_BUILTIN_DIGITS));
    model = TRAINED(digit_glyphs(0, 1));
    cr_expect_eq(gfit_model_save(model, GFIT_BUILTIN_DIGITS, &error), GFIT_BAD_ARGUMENT);
}
