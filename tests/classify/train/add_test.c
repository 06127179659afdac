#include "classify/model/model.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>

enum { EACH = 260 }; /* enough for the model to be extended, and its templates kept */

Test(add, a_large_model_keeps_what_a_few_glyphs_would_hardly_change) {
    const gfit_model *old = trained(digit_glyphs(0, EACH), NULL, NULL);
    gfit_glyphs *few = no_glyphs(), *all = digit_glyphs(0, EACH);
    const gfit_glyph added[] = {
        digit_glyph(3, 450),
        digit_glyph(5, 7), /* a copy */
        {gfit_glyphs_at(noise_glyphs(1), 0)->pixels, "2.5", .input = ""},
    };
    for (size_t i = 0; i < sizeof added / sizeof *added; i++) {
        append_glyph(few, added[i]);
        append_glyph(all, added[i]);
    }
    const gfit_model *model = grown_by(old, few), *fresh = trained(all, NULL, NULL);
    cr_assert_eq(model->index.count, 10 * EACH + 2);
    cr_expect_arr_eq(model->index.glyphs, fresh->index.glyphs,
                     model->index.count * GFIT_GLYPH_PIXELS);
    cr_expect_eq(accuracy_of(model, few, GFIT_SCORE_FACTORED), 1);

    for (size_t c = 0; c < 10; c++) {
        const size_t now = gfit_model_find(model, old->labels[c]);
        const size_t from = old->index.class_start[c], to = model->index.class_start[now];
        cr_expect_arr_eq(gfit_model_template(model, now), gfit_model_template(old, c),
                         GFIT_GLYPH_PIXELS);
        cr_expect_arr_eq(&model->transforms[to], &old->transforms[from],
                         EACH * sizeof(gfit_affine));
        cr_expect_arr_eq(gfit_index_code(&model->index, to), gfit_index_code(&old->index, from),
                         EACH * sizeof(float[GFIT_CODE_SIZE]));
        cr_expect_eq(model->calibration.offsets[now], old->calibration.offsets[c]);
        cr_expect_eq(gfit_density_components(model->densities[now]), EACH + (c == 3));
    }
    const size_t three = model->index.class_start[gfit_model_find(model, "3")] + EACH;
    cr_expect_leq(fabsf(model->index.isolation[three] - fresh->index.isolation[three]), 0.15F);
    const gfit_glyphs *tests = digit_glyphs(400, 20);
    cr_expect_geq(accuracy_of(model, tests, GFIT_SCORE_FACTORED),
                  accuracy_of(fresh, tests, GFIT_SCORE_FACTORED) - 0.011);
}

Test(add, work_is_redone_at_each_power_of_two) {
    cr_expect(gfit_outgrows(0, 1) && gfit_outgrows(255, 256) && gfit_outgrows(3, 100));
    cr_expect(!gfit_outgrows(7, 7) && !gfit_outgrows(256, 511) && !gfit_outgrows(0, 0));
}
