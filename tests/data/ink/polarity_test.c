#include "data/ink/polarity.h"

#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

enum { COUNT = 5, SIDE = 24 };

/* The images one below another. The first is blank, and the rest are ever bolder, until the last
 * has more ink than paper. All reach the top and the bottom. */
static gfit_image stack(void) {
    const gfit_image all = no_ink(SIDE, COUNT * SIDE);
    for (int i = 1; i < COUNT; i++)
        draw_four(&(gfit_image){SIDE, SIDE, all.pixels + i * SIDE * SIDE}, 0, 0, SIDE - 1, 2 * i);
    return all;
}

static gfit_image to_ink(const scene *page, gfit_ink given) {
    const gfit_image all = no_ink(SIDE, COUNT * SIDE);
    for (int i = 0; i < COUNT * SIDE * SIDE; i++) all.pixels[i] = page->pixels[i].at[0];
    const gfit_ink usual = gfit_polarity_find(&(gfit_image){SIDE, SIDE, all.pixels}, COUNT);
    for (int i = 0; i < COUNT; i++) {
        gfit_image image = {SIDE, SIDE, all.pixels + i * SIDE * SIDE};
        assert_ok(
            gfit_remove_paper(&image, given ? given : gfit_polarity_of(&image, usual), &error));
    }
    return all;
}

Test(polarity, clean_stacks_keep_their_contrast_exactly) {
    const gfit_image ink = stack();
    const int pairs[][2] = {{255, 0}, {0, 255}, {200, 50}, {40, 190}};
    for (int i = 0; i < 4; i++) {
        const int pen = pairs[i][0], paper = pairs[i][1];
        const scene page = scene_of(&ink, GREY(pen), GREY(paper));
        const scene want = scene_of(&ink, GREY(pen > paper ? pen - paper : paper - pen), GREY(0));
        const gfit_image found = to_ink(&page, GFIT_INK_AUTO);
        for (int at = 0; at < COUNT * SIDE * SIDE; at++)
            cr_assert_eq(found.pixels[at], want.pixels[at].at[0], "pair %d, pixel %d", i, at);
    }
}

Test(polarity, may_be_given_against_the_evidence) {
    const gfit_image ink = stack();
    const scene page = scene_of(&ink, GREY(255), GREY(0));
    const gfit_image found = to_ink(&page, GFIT_INK_DARK);
    for (int at = SIDE * SIDE; at < COUNT * SIDE * SIDE; at++)
        cr_assert_eq(found.pixels[at], 255 - ink.pixels[at]);
}

Test(polarity, noisy_stacks_are_cleaned_like_photos) {
    const gfit_image ink = stack();
    const scene page = scene_of(&ink, GREY(40), GREY(190));
    add_noise(&page, 6);
    const gfit_image found = to_ink(&page, GFIT_INK_AUTO);
    expect_ink(&found, &ink, "noisy");
    cr_expect(!has_ink(&(gfit_image){SIDE, SIDE, found.pixels}));
}

Test(polarity, an_image_is_framed_alike_alone_and_among_others) {
    const struct {
        int pen, paper, noise;
    } kinds[] = {{255, 0, 0}, {255, 0, 0}, {255, 40, 0}, {200, 90, 0}, {220, 30, 6}, {0, 255, 0}};
    enum { KINDS = sizeof kinds / sizeof *kinds };
    const gfit_image ink = no_ink(SIDE, SIDE);
    draw_four(&ink, 4, 4, SIDE - 8, 2);
    uint8_t images[KINDS][SIDE * SIDE];
    gfit_glyphs *alone = no_glyphs(), *together = no_glyphs();
    for (int i = 0; i < KINDS; i++) {
        const scene page = scene_of(&ink, GREY(kinds[i].pen), GREY(kinds[i].paper));
        add_noise(&page, kinds[i].noise);
        for (int at = 0; at < SIDE * SIDE; at++) images[i][at] = page.pixels[at].at[0];
        assert_ok(
            gfit_glyphs_add(alone, images[i], 1, SIDE, SIDE, NULL, GFIT_INK_AUTO, NULL, &error));
    }
    assert_ok(
        gfit_glyphs_add(together, *images, KINDS, SIDE, SIDE, NULL, GFIT_INK_AUTO, NULL, &error));
    for (int i = 0; i < KINDS; i++) {
        cr_expect_eq(gfit_glyphs_at(alone, i)->state, GFIT_GLYPH_INKED);
        cr_expect_arr_eq(gfit_glyphs_at(alone, i)->pixels, gfit_glyphs_at(together, i)->pixels,
                         GFIT_GLYPH_PIXELS, "image %d", i);
    }
}
