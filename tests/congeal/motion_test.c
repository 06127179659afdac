#include "congeal/affine.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>

enum { COPIES = 12 };

static gfit_glyph turned(gfit_glyph glyph, double degrees, uint8_t *pixels) {
    const gfit_affine turn = gfit_affine_turn(-degrees * M_PI / 180); /* counterclockwise */
    gfit_warp(glyph.pixels, &turn, pixels);
    glyph.pixels = pixels;
    return glyph;
}

static gfit_glyphs *turned_copies(int digit, int which, double step) {
    gfit_glyphs *glyphs = no_glyphs();
    uint8_t pixels[GFIT_GLYPH_PIXELS];
    for (int i = 0; i < COPIES; i++)
        append_glyph(glyphs, turned(digit_glyph(digit, which), step * i, pixels));
    return glyphs;
}

Test(motion, congealing_finds_any_angle_and_keeps_to_its_group) {
    const gfit_glyphs *glyphs = turned_copies(4, 0, 31);
    for (gfit_motion group = GFIT_MOTION_SIMILARITY; group <= GFIT_MOTION_RIGID; group++) {
        const gfit_congeal_options options = {
            .size = sizeof options, .group = group, .rotation = GFIT_ROTATION_ANY};
        gfit_affine found[COPIES];
        assert_ok(gfit_congeal(glyphs, &options, NULL, found, &error));
        for (int i = 0; i < COPIES; i++) {
            const double angle = gfit_affine_angle(&found[i]) - gfit_affine_angle(&found[0]);
            cr_expect_lt(fabs(remainder(angle - 31 * i, 360)), 10, "copy %d: %g", i, angle);
            cr_expect_float_eq(found[i].a[0][0], found[i].a[1][1], 1e-12);
            cr_expect_float_eq(found[i].a[0][1], -found[i].a[1][0], 1e-12);
            if (group == GFIT_MOTION_RIGID)
                cr_expect_float_eq(hypot(found[i].a[0][0], found[i].a[0][1]), 1, 1e-12);
        }
    }
}

Test(motion, a_model_of_upright_glyphs_knows_them_at_any_angle_and_tells_it) {
    const gfit_model *model = TRAINED(digit_glyphs(0, 3), .rotation = GFIT_ROTATION_ANY);
    model = grown_by(model, digit_glyphs(3, 1));
    cr_expect_eq(gfit_model_rotation(model), GFIT_ROTATION_ANY);
    const gfit_glyphs *glyphs = turned_copies(4, 0, 31);
    const gfit_match *matches = classified(model, glyphs, GFIT_SCORE_FACTORED, 1);
    for (int i = 0; i < COPIES; i++) {
        cr_expect_str_eq(gfit_model_label(model, matches[i].class_index), "4");
        cr_expect_lt(fabs(remainder(gfit_affine_angle(&matches[i].transform) - 31 * i, 360)), 10);
    }
}

Test(motion, any_rotation_is_refused_where_glyphs_must_be_upright) {
    const gfit_train_options options = {
        .size = sizeof options, .latent = GFIT_LATENT_CONGEALED, .rotation = GFIT_ROTATION_ANY};
    gfit_model *model;
    expect_failure(gfit_train(digit_glyphs(0, 1), &options, NULL, &model, &error),
                   GFIT_BAD_ARGUMENT, "upright");
}
