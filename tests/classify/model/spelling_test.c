/* Release 1.0 stored labels as they were typed, so a model may hold "é" in either form, or both. */
#include "classify/model/model.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <glyphfit/evaluation.h>
#include <stdlib.h>

static const char COMPOSED[] = "\u00E9", DECOMPOSED[] = "e\u0301";

static void rename_class(gfit_model *model, size_t class_index, const char *label) {
    free(model->labels[class_index]);
    model->labels[class_index] = strdup(label);
}

Test(spelling, an_example_joins_the_class_that_looks_like_its_label) {
    gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL), *grown;
    rename_class(model, 9, DECOMPOSED);
    gfit_glyph glyph = *gfit_glyphs_at(digit_glyphs(50, 1), 9);
    glyph.label = COMPOSED;
    gfit_glyphs *more = gfit_glyphs_new();
    assert_ok(gfit_glyphs_append(more, &glyph, &error));
    assert_ok(gfit_model_add(model, more, NULL, &grown, &error));
    cr_expect(gfit_model_classes(kept_model(grown)) == 10 && gfit_model_examples(grown, 9) == 2);
    gfit_glyphs_free(more);
}

Test(spelling, an_answer_in_either_form_is_right) {
    gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL);
    rename_class(model, 8, DECOMPOSED);
    rename_class(model, 9, COMPOSED);
    gfit_evaluation *evaluation;
    assert_ok(gfit_evaluation_new(model, &evaluation, &error));
    for (size_t answer = 7; answer <= 9; answer++)
        assert_ok(gfit_evaluation_add(evaluation, COMPOSED, answer, 1, &error));
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    cr_expect(totals->correct == 2 && totals->classes == 10);
    gfit_evaluation_free(evaluation);
}

Test(spelling, a_class_that_is_spelt_anew_keeps_its_place_on_the_line) {
    gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL);
    rename_class(model, 9, DECOMPOSED);
    assert_ok(gfit_metrics_start(model, NULL, &error));
    gfit_metrics_add_place(model, DECOMPOSED, (gfit_place){0.5F, 0});
    cr_expect_eq(grown_by(model, digit_glyphs(50, 1))->metrics.places[10].size.sum, 0.5);
}
