#include "classify/model/model.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

Test(appearance, one_example_a_class_reads_most_digits) {
    const gfit_glyphs *tests = digit_glyphs(400, 10);
    double accuracy = 0;
    for (int draw = 0; draw < 4; draw++)
        accuracy += accuracy_of(TRAINED(digit_glyphs(draw, 1), .latent = GFIT_LATENT_CONGEALED),
                                tests, GFIT_SCORE_FACTORED) /
                    4;
    cr_expect_geq(accuracy, 0.79);
}

Test(appearance, a_lender_shows_that_edges_vary_more_than_blank_places) {
    const gfit_model *lender = trained(digit_glyphs(100, 5), NULL, NULL);
    const gfit_model *model =
        TRAINED(digit_glyphs(0, 1), .latent = GFIT_LATENT_CONGEALED, .borrow = lender);
    const gfit_variation *lent = model->loan.variation;
    cr_assert_not_null(lent);
    cr_expect_gt(lent->variance[GFIT_VARIANCE_LEVELS / 2], 2 * lent->variance[0]);
    cr_expect(lent->bias[0] > 0 && lent->bias[GFIT_VARIANCE_LEVELS - 1] < 0);
    cr_expect(
        same_model(grown_by(model, digit_glyphs(1, 1)),
                   TRAINED(digit_glyphs(0, 2), .latent = GFIT_LATENT_CONGEALED, .borrow = lender)));

    lender = trained(digit_glyphs(100, 1), NULL, NULL);
    model = TRAINED(digit_glyphs(0, 1), .latent = GFIT_LATENT_CONGEALED, .borrow = lender);
    cr_expect_null(model->loan.variation, "single examples show no variation");
}
