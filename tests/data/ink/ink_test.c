/* Finding the ink: one test for each kind of picture that spoils it. */
#include "base/random.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

#include <criterion/criterion.h>

enum { WIDTH = 240, HEIGHT = 200 };

#define PAPER RGB(225, 220, 205)
#define BLUE  RGB(30, 40, 130)
#define DESK  RGB(90, 60, 40)

static gfit_image four(double pen) {
    const gfit_image ink = no_ink(WIDTH, HEIGHT);
    draw_four(&ink, 70, 50, 100, pen);
    return ink;
}

static gfit_image photograph(const scene *page) {
    add_noise(page, 3);
    return read_ink(save_jpeg("photo.jpg", page, (jpeg_form){0}), GFIT_INK_AUTO);
}

static void expect_in_photo(const scene *page, const gfit_image *ink, const char *what) {
    const gfit_image found = photograph(page);
    expect_ink(&found, ink, what);
}

static void expect_in_drawing(const scene *page, const gfit_image *ink, const char *what) {
    const gfit_image found = read_ink(save_png("drawing.png", page), GFIT_INK_AUTO);
    cr_expect(same_ink(&found, ink), "%s", what);
}

static void expect_untouched(const gfit_image *ink, const char *what) {
    const scene dark = scene_of(ink, GREY(0), GREY(255)), light = scene_of(ink, GREY(255), GREY(0));
    expect_in_drawing(&dark, ink, what);
    expect_in_drawing(&light, ink, what);
}

static void rule(const scene *page, int spacing, double slope, bool squared, colour pen) {
    const gfit_image lines = no_ink(WIDTH, HEIGHT);
    for (int at = -spacing / 2; at < WIDTH + spacing; at += spacing) {
        draw_stroke(&lines, 0, at, WIDTH, at + slope * WIDTH, 1.5);
        if (squared) draw_stroke(&lines, at, 0, at - slope * HEIGHT, HEIGHT, 1.5);
    }
    lay_ink(page, &lines, pen);
}

static void speckle(const scene *page, int count) {
    gfit_rng rng = gfit_rng_stream(1, 0);
    for (int i = 0; i < count; i++) {
        const int x = gfit_rng_bits(&rng) % (WIDTH - 2), y = gfit_rng_bits(&rng) % (HEIGHT - 2);
        fill_box(page, (gfit_box){x, y, x + 2, y + 2}, GREY(20));
    }
}

Test(ink, drawings_come_through_untouched) {
    const struct {
        int side;
        double margin, pen;
    } forms[] = {{28, 4, 2.5},  {28, 6, 6},   {16, 1, 2}, {105, 20, 2},
                 {280, 50, 50}, {400, 30, 1}, {60, 2, 8}, {200, 0, 4}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const gfit_image ink = no_ink(forms[i].side, forms[i].side);
        const double margin = forms[i].margin;
        draw_four(&ink, margin, margin, forms[i].side - 1 - 2 * margin, forms[i].pen);
        expect_untouched(&ink, text_of("form %zu", i));
    }
}

Test(ink, straight_strokes_of_a_tight_crop_are_not_ruling) {
    const gfit_image tee = no_ink(100, 120), one = no_ink(100, 100);
    draw_stroke(&tee, 0, 1, 99, 1, 3);
    draw_stroke(&tee, 50, 0, 50, 119, 3);
    expect_untouched(&tee, "T");
    draw_stroke(&one, 50, 0, 50, 99, 3);
    expect_untouched(&one, "1");
}

Test(ink, separate_strokes_and_dots_stay_together) {
    static const double glyphs[][3][4] = {
        {{120, 95, 116, 160}, {122, 62, 122, 62}, {122, 62, 122, 62}},   /* i */
        {{80, 80, 160, 78}, {82, 120, 158, 122}, {82, 120, 82, 120}},    /* = */
        {{70, 100, 170, 100}, {120, 65, 120, 65}, {120, 135, 120, 135}}, /* a division sign */
    };
    for (int g = 0; g < 3; g++) {
        const gfit_image ink = no_ink(WIDTH, HEIGHT);
        for (int i = 0; i < 3; i++) {
            const double *ends = glyphs[g][i];
            draw_stroke(&ink, ends[0], ends[1], ends[2], ends[3], 6);
        }
        expect_untouched(&ink, text_of("drawing %d", g));
        const scene page = scene_of(&ink, BLUE, PAPER);
        expect_in_photo(&page, &ink, text_of("photo %d", g));
    }
}

Test(ink, may_be_of_any_colour) {
    const colour pairs[][2] = {
        {BLUE, PAPER},
        {GREY(230), RGB(30, 60, 40)}, /* chalk */
        {RGB(255, 240, 0), GREY(255)},
        {GREY(190), GREY(220)}, /* pencil */
        {RGB(180, 60, 60), RGB(60, 180, 60)},
        {RGB(255, 0, 0), RGB(0, 130, 0)}, /* equally bright */
    };
    const gfit_image ink = four(7);
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        const scene page = scene_of(&ink, pairs[i][0], pairs[i][1]);
        expect_in_photo(&page, &ink, text_of("pair %zu", i));
    }
}

Test(ink, its_polarity_can_be_given) {
    const gfit_image dark = no_ink(WIDTH, HEIGHT), light = no_ink(WIDTH, HEIGHT);
    draw_four(&dark, 20, 50, 80, 5);
    draw_four(&light, 140, 50, 80, 5);
    const scene page = scene_of(&dark, GREY(0), GREY(128));
    lay_ink(&page, &light, GREY(255));
    const char *path = save_png("both.png", &page);
    const gfit_image as_dark = read_ink(path, GFIT_INK_DARK);
    const gfit_image as_light = read_ink(path, GFIT_INK_LIGHT);
    expect_ink(&as_dark, &dark, "dark");
    expect_ink(&as_light, &light, "light");
}

Test(ink, shadows_are_flattened) {
    for (int pen = 2; pen <= 18; pen *= 3)
        for (int softness = 2; softness <= 200; softness *= 10) {
            const gfit_image ink = four(pen);
            const scene page = scene_of(&ink, GREY(30), GREY(255));
            add_shadow(&page, 0.45, softness);
            const char *what = text_of("pen %d, softness %d", pen, softness);
            const gfit_image without_noise = read_ink(save_png("a.png", &page), GFIT_INK_AUTO);
            expect_ink(&without_noise, &ink, what);
            expect_in_photo(&page, &ink, what);
        }
}

Test(ink, specks_and_heavy_noise_are_left_out) {
    const gfit_image ink = four(7);
    const scene specked = scene_of(&ink, BLUE, PAPER), noisy = scene_of(&ink, GREY(90), GREY(170));
    speckle(&specked, 30);
    expect_in_photo(&specked, &ink, "specks");
    add_noise(&noisy, 18);
    expect_in_photo(&noisy, &ink, "noise");
}

Test(ink, ruled_and_squared_paper_is_erased) {
    const gfit_image ink = four(4);
    for (int form = 0; form < 8; form++) {
        const scene page = plain_scene(WIDTH, HEIGHT, PAPER);
        rule(&page, 35, form & 1 ? 0.08 : 0, form & 2, form & 4 ? GREY(130) : RGB(140, 165, 200));
        lay_ink(&page, &ink, BLUE);
        expect_in_photo(&page, &ink, text_of("form %d", form));
    }
}

Test(ink, what_lies_along_the_sides_is_left_out) {
    const gfit_box intruders[] = {{0, 0, 3, HEIGHT},
                                  {0, 188, WIDTH, 191},
                                  {20, 8, 220, 10},
                                  {210, 0, WIDTH, HEIGHT},
                                  {0, 170, 45, HEIGHT}};
    const gfit_image ink = four(5);
    for (size_t i = 0; i < sizeof intruders / sizeof *intruders; i++) {
        const scene photo = scene_of(&ink, BLUE, PAPER),
                    drawing = scene_of(&ink, GREY(0), GREY(255));
        fill_box(&photo, intruders[i], DESK);
        expect_in_photo(&photo, &ink, text_of("photo %zu", i));
        /* In a drawing, a line that stops short of both sides may be a stroke: the model decides.
         */
        if (intruders[i].left > 0 && intruders[i].right < WIDTH) continue;
        fill_box(&drawing, intruders[i], GREY(0));
        const gfit_image found = read_ink(save_png("drawing.png", &drawing), GFIT_INK_AUTO);
        expect_ink(&found, &ink, text_of("drawing %zu", i));
    }
}

Test(ink, a_page_is_not_the_glyph) {
    const gfit_image ink = four(9);
    for (int margin = 1; margin < 40; margin *= 6) {
        const scene page = plain_scene(WIDTH, HEIGHT, GREY(0));
        fill_box(&page, (gfit_box){margin, margin, WIDTH - margin, HEIGHT - margin}, GREY(255));
        lay_ink(&page, &ink, GREY(0));
        expect_in_drawing(&page, &ink, text_of("border of %d", margin));
        expect_in_photo(&page, &ink, text_of("desk of %d", margin));
    }
}

Test(ink, a_small_glyph_is_found_in_the_corner_of_a_large_photo) {
    const gfit_image ink = no_ink(1700, 900);
    draw_four(&ink, 1620, 830, 50, 3);
    const scene page = scene_of(&ink, BLUE, PAPER);
    add_shadow(&page, 0.6, 800);
    fill_box(&page, (gfit_box){800, 400, 805, 405}, GREY(0));
    expect_in_photo(&page, &ink, "corner");
}

Test(ink, blank_paper_is_blank) {
    for (int form = 0; form < 6; form++) {
        const scene page = plain_scene(WIDTH, HEIGHT, PAPER);
        if (form == 1) add_noise(&page, 10);
        if (form == 2) add_shadow(&page, 0.5, 100);
        if (form == 3) speckle(&page, 10);
        if (form == 4) rule(&page, 35, 0, true, GREY(150));
        if (form == 5) fill_box(&page, (gfit_box){0, 180, WIDTH, HEIGHT}, DESK);
        const gfit_image found = photograph(&page);
        cr_expect(!has_ink(&found), "form %d", form);
    }
    const colour fills[] = {GREY(0), GREY(255), RGBA(0, 0, 0, 0)};
    for (int i = 0; i < 3; i++) {
        const scene page = plain_scene(WIDTH, HEIGHT, fills[i]);
        const gfit_image found = read_ink(save_png("plain.png", &page), GFIT_INK_AUTO);
        cr_expect(!has_ink(&found), "fill %d", i);
    }
}

Test(ink, any_shape_of_picture_keeps_its_size) {
    const int sides[] = {1, 2, 3, 13, 50, 1601};
    gfit_rng rng = gfit_rng_stream(2, 0);
    for (int i = 0; i < 35; i++) {
        const scene page = plain_scene(sides[i % 6], sides[i / 6], GREY(255));
        for (int at = 0; at < page.width * page.height; at++)
            if (gfit_rng_bits(&rng) % 4 == 0) page.pixels[at] = RGB(at % 256, 0, 0);
        const gfit_image found = read_ink(save_png("odd.png", &page), GFIT_INK_AUTO);
        cr_expect((int)found.width == page.width && (int)found.height == page.height);
    }
}
