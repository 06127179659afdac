#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

static void thin(gfit_glyphs *glyphs, size_t per_class, gfit_pick pick, uint64_t seed) {
    const gfit_train_options options = {
        .size = sizeof options, .per_class = per_class, .pick = pick};
    const gfit_context context = {.size = sizeof context, .seed = seed};
    assert_ok(gfit_thin_examples(glyphs, &options, &context, &error));
}

static bool same_pixels(const gfit_glyph *a, const gfit_glyph *b) {
    return memcmp(a->pixels, b->pixels, GFIT_GLYPH_PIXELS) == 0;
}

Test(thin, how_often_makes_no_difference) {
    for (gfit_pick pick = GFIT_PICK_RANDOM; pick <= GFIT_PICK_FIRST; pick++) {
        gfit_glyphs *once = digit_glyphs(0, 20), *often = no_glyphs();
        for (size_t i = 0; i < 200; i++) {
            append_glyph(often, *gfit_glyphs_at(once, i));
            if (i % 7 == 0 || i == 199) thin(often, 3, pick, 5);
        }
        thin(once, 3, pick, 5);
        cr_assert(gfit_glyphs_count(once) == 30 && gfit_glyphs_count(often) == 30);
        for (size_t i = 0; i < 30; i++) {
            cr_expect(same_pixels(gfit_glyphs_at(once, i), gfit_glyphs_at(often, i)));
            const gfit_glyph early = digit_glyph((int)i % 10, (int)i / 10);
            if (pick == GFIT_PICK_FIRST) cr_expect(same_pixels(gfit_glyphs_at(once, i), &early));
        }
    }
}

Test(thin, every_distinct_glyph_has_the_same_chance) {
    enum { DISTINCT = 4, DRAWS = 1000 };
    int picked[DISTINCT] = {0};
    gfit_glyphs *glyphs = no_glyphs();
    for (int seed = 0; seed < DRAWS; seed++) {
        gfit_glyphs_clear(glyphs);
        for (int i = 0; i < 3 * DISTINCT; i++) { /* most are copies of the first */
            gfit_glyph glyph = digit_glyph(5, i < DISTINCT ? i : 0);
            glyph.index = (size_t)i;
            append_glyph(glyphs, glyph);
        }
        thin(glyphs, 2, GFIT_PICK_RANDOM, (uint64_t)seed);
        cr_assert(gfit_glyphs_count(glyphs) == 2 && gfit_glyphs_at(glyphs, 1)->index < DISTINCT);
        for (size_t i = 0; i < 2; i++) picked[gfit_glyphs_at(glyphs, i)->index]++;
    }
    for (int i = 0; i < DISTINCT; i++) cr_expect(picked[i] > 440 && picked[i] < 560); /* 3.8 sd */
}

Test(thin, spares_a_class_without_ink_and_the_candidates_for_representative) {
    gfit_glyphs *glyphs = digit_glyphs(0, 2);
    for (int i = 0; i < 3; i++)
        append_glyph(glyphs, (gfit_glyph){.label = i ? "x" : "0", .state = GFIT_GLYPH_BLANK});
    thin(glyphs, 1, GFIT_PICK_REPRESENTATIVE, 0);
    cr_expect_eq(gfit_glyphs_count(glyphs), 23);
    thin(glyphs, 5, GFIT_PICK_FIRST, 0);
    cr_assert_eq(gfit_glyphs_count(glyphs), 21);
    cr_expect_str_eq(gfit_glyphs_at(glyphs, 20)->label, "x");
}
