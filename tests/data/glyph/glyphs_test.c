#include "data/glyph/glyphs.h"
#include "tests/support/outcomes.h"
#include "tests/support/stacks.h"

#include <stdlib.h>

static gfit_glyphs *glyphs;
static uint8_t *pixels;

enum { MANY = 200 };

static void set_up(void) {
    glyphs = gfit_glyphs_new();
    pixels = stack_pixels(MANY);
}

static void tear_down(void) {
    gfit_glyphs_free(glyphs);
    free(pixels);
}

TestSuite(glyphs, .init = set_up, .fini = tear_down);

static gfit_status add(size_t count, const char *const *labels, gfit_error *error) {
    return gfit_glyphs_add(glyphs, pixels, count, STACK_SIDE, STACK_SIDE, labels, GFIT_INK_AUTO,
                           NULL, error);
}

Test(glyphs, images_in_memory_are_framed_and_labelled) {
    assert_ok(add(3, (const char *[]){"7.0", "é", "7"}, &error));
    assert_ok(add(MANY, NULL, &error));
    cr_assert_eq(gfit_glyphs_count(glyphs), 3 + MANY);
    cr_expect_null(gfit_glyphs_at(glyphs, 3 + MANY));
    cr_expect_str_eq(gfit_glyphs_at(glyphs, 1)->label, "é");
    cr_expect_eq(gfit_glyphs_at(glyphs, 0)->label, gfit_glyphs_at(glyphs, 2)->label);
    for (size_t i = 0; i < MANY; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, 3 + i);
        cr_expect(is_stack_image(glyph, i) && glyph->index == i && !glyph->label && !*glyph->input);
    }
}

Test(glyphs, polarity_is_judged_after_any_number_of_blanks) {
    for (size_t i = 0; i < MANY * STACK_PIXELS; i++)
        pixels[i] = i < (MANY - 1) * STACK_PIXELS ? UINT8_MAX : UINT8_MAX - pixels[i];
    assert_ok(add(MANY, NULL, &error));
    cr_expect_eq(gfit_glyphs_at(glyphs, 0)->state, GFIT_GLYPH_BLANK);
    cr_expect(is_stack_image(gfit_glyphs_at(glyphs, MANY - 1), MANY - 1));
}

Test(glyphs, a_uniform_image_of_any_shade_is_blank) {
    memset(pixels + STACK_PIXELS, UINT8_MAX, STACK_PIXELS);
    assert_ok(add(STACK_COUNT, NULL, &error));
    cr_expect_eq(gfit_glyphs_at(glyphs, 1)->state, GFIT_GLYPH_BLANK);
    cr_expect(is_stack_image(gfit_glyphs_at(glyphs, 2), 2));
}

Test(glyphs, a_failure_adds_nothing) {
    expect_failure(add(2, (const char *[]){"a", "\xFF"}, &error), GFIT_BAD_INPUT,
                   "image 1: the label is not UTF-8");
    expect_failure(add(1, (const char *[]){NULL}, &error), GFIT_BAD_INPUT, "empty");
    expect_failure(gfit_glyphs_append(glyphs, &(gfit_glyph){.label = ""}, &error), GFIT_BAD_INPUT,
                   "empty");
    cr_expect_eq(gfit_glyphs_count(glyphs), 0);
}

Test(glyphs, a_copy_outlives_its_original) {
    assert_ok(add(1, (const char *[]){"a"}, &error));
    for (size_t i = 0; i < MANY; i++)
        assert_ok(gfit_glyphs_append(glyphs, gfit_glyphs_at(glyphs, i), &error));
    gfit_glyphs *other = gfit_glyphs_new();
    assert_ok(gfit_glyphs_append(other, gfit_glyphs_at(glyphs, MANY), &error));
    gfit_glyphs_clear(glyphs);
    cr_expect(is_stack_image(gfit_glyphs_at(other, 0), 0));
    cr_expect_str_eq(gfit_glyphs_at(other, 0)->label, "a");
    gfit_glyphs_free(other);
}

Test(glyphs, ink_is_kept_on_request) {
    assert_ok(add(1, NULL, &error));
    gfit_glyphs_keep(glyphs, GFIT_KEEP_SMALL_INK);
    assert_ok(add(1, NULL, &error));
    cr_expect_null(gfit_glyphs_ink(glyphs, 0));
    cr_expect_arr_eq(gfit_glyphs_ink(glyphs, 1)->pixels, pixels, STACK_PIXELS);
}

Test(glyphs, a_glyph_knows_its_box_and_the_size_of_its_image) {
    uint8_t image[10][14] = {{0}};
    for (int y = 2; y < 9; y++) image[y][5] = image[y][7] = UINT8_MAX;
    assert_ok(gfit_glyphs_add(glyphs, *image, 1, 10, 14, NULL, GFIT_INK_AUTO, NULL, &error));
    const gfit_glyph *glyph = gfit_glyphs_at(glyphs, 0);
    cr_expect_arr_eq(&glyph->box, (&(gfit_rectangle){5, 2, 3, 7}), sizeof glyph->box);
    cr_expect(glyph->image_width == 14 && glyph->image_height == 10);
}
