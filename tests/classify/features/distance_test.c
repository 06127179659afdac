#include "tests/support/digits.h"

#include <criterion/criterion.h>
#include <math.h>

Test(distance, is_symmetric_and_forgives_a_warp_but_not_another_shape) {
    const gfit_affine shear = {.a = {{1.1, -0.3}, {0, 0.9}}};
    for (int digit = 0; digit < 10; digit++) {
        const uint8_t *glyph = digit_glyph(digit, 0).pixels,
                      *other = digit_glyph((digit + 3) % 10, 0).pixels;
        uint8_t warped[GFIT_GLYPH_PIXELS];
        gfit_warp(glyph, &shear, warped);
        cr_expect_eq(gfit_distance(glyph, glyph), 0);
        cr_expect_eq(gfit_distance(glyph, other), gfit_distance(other, glyph));
        cr_expect_gt(gfit_distance(glyph, warped), 0);
        cr_expect_lt(3 * gfit_distance(glyph, warped), gfit_distance(glyph, other), "%d", digit);
    }
}

Test(distance, a_descriptor_has_unit_norm_unless_the_glyph_is_blank) {
    static const uint8_t blank[GFIT_GLYPH_PIXELS];
    for (int inked = 0; inked < 2; inked++) {
        float descriptor[GFIT_DESCRIPTOR_SIZE];
        gfit_describe(inked ? digit_glyph(3, 0).pixels : blank, descriptor);
        double squares = 0;
        for (int i = 0; i < GFIT_DESCRIPTOR_SIZE; i++) squares += descriptor[i] * descriptor[i];
        cr_expect(fabs(squares - inked) <= 1e-5);
    }
    cr_expect(isfinite(gfit_distance(blank, digit_glyph(3, 0).pixels)));
}

Test(distance, a_table_holds_the_distance_of_each_pair) {
    enum { COUNT = 20 };
    const gfit_glyphs *glyphs = digit_glyphs(0, 2);
    const gfit_glyphs *const columns[] = {glyphs, digit_glyphs(0, 2)};
    for (int k = 0; k < 2; k++) {
        double table[COUNT][COUNT];
        gfit_error error;
        cr_assert_eq(gfit_distances(glyphs, columns[k], NULL, table[0], &error), GFIT_OK);
        for (size_t i = 0; i < COUNT; i++)
            cr_expect_float_eq(table[i][COUNT - 1 - i],
                               gfit_distance(gfit_glyphs_at(glyphs, i)->pixels,
                                             gfit_glyphs_at(glyphs, COUNT - 1 - i)->pixels),
                               1e-9);
    }
}
