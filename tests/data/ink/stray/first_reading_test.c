#include "data/ink/stray/first_reading.h"
#include "data/ink/stray/lines.h"
#include "tests/support/scenes.h"

#include <criterion/criterion.h>

enum { CELL = 40 };

static float mass_of(const gfit_image *ink) {
    gfit_thumbnail whole;
    gfit_thumbnail_make(ink, &whole);
    return gfit_thumbnail_mass(&whole);
}

static float mass_read(const gfit_image *ink) {
    gfit_thumbnail first;
    gfit_thumbnail_make(ink, &first);
    gfit_first_reading(&first);
    return gfit_thumbnail_mass(&first);
}

static gfit_image seven_in_a_cell(void) {
    const gfit_image ink = no_ink(CELL, CELL);
    draw_stroke(&ink, 12, 11, 27, 10, 3);
    draw_stroke(&ink, 27, 10, 18, 29, 3);
    return ink;
}

static void draw_box(const gfit_image *ink) {
    for (int at = 2; at < CELL; at += CELL - 5) {
        draw_stroke(ink, 0, at, CELL, at, 1.2);
        draw_stroke(ink, at, 0, at, CELL, 1.2);
    }
}

static void expect_seven(const gfit_image *ink) {
    const gfit_image seven = seven_in_a_cell();
    cr_expect_gt(mass_of(ink), 1.05F * mass_of(&seven));
    cr_expect_float_eq(mass_read(ink) / mass_of(&seven), 1, 0.03);
}

Test(first_reading, leaves_out_the_lines_of_a_cell) {
    const gfit_image ink = seven_in_a_cell();
    draw_box(&ink);
    expect_seven(&ink);
}

Test(first_reading, leaves_out_the_scrap_of_a_neighbour) {
    const gfit_image ink = seven_in_a_cell();
    draw_stroke(&ink, 0, 14, 2, 19, 3);
    expect_seven(&ink);
}

Test(first_reading, finds_nothing_in_an_empty_cell) {
    const gfit_image ink = no_ink(CELL, CELL);
    draw_box(&ink);
    cr_expect_eq(mass_read(&ink), 0);
}

Test(first_reading, keeps_the_bars_of_a_tight_crop) {
    for (int side = 16; side <= CELL; side += 8) {
        const gfit_image five = no_ink(side, side);
        const int end = side - 1, middle = side / 2;
        const int corners[][2] = {{end, 1},           {1, 1},      {1, middle}, {end - 1, middle},
                                  {end - 1, end - 1}, {0, end - 1}};
        for (int i = 0; i < 5; i++)
            draw_stroke(&five, corners[i][0], corners[i][1], corners[i + 1][0], corners[i + 1][1],
                        2);
        cr_expect_eq(mass_read(&five), mass_of(&five), "%d pixels", side);
    }
}

Test(first_reading, a_short_straight_stroke_is_not_taken_for_print) {
    for (int side = 16; side <= 32; side *= 2) {
        const gfit_image bar = no_ink(side, side);
        draw_stroke(&bar, 0, 8, side - 1, 8, 2);
        gfit_thumbnail whole;
        gfit_thumbnail_make(&bar, &whole);
        gfit_stray_line lines[GFIT_MAX_STRAY_LINES];
        cr_assert_gt(gfit_find_stray_lines(&whole, lines), 0);
        cr_expect_eq(lines[0].printed, side > 16);
    }
}
