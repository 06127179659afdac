#include "experiments/corruption.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { SIDE = 28, AREA = SIDE * SIDE, DRAWS = 200 };

/* The mean, over many draws, of how many pixels of a plain image take each grey level. */
static void count_levels(int corruption, uint8_t paper, double counts[UINT8_MAX + 1]) {
    uint8_t pixels[AREA], white[AREA];
    memset(white, UINT8_MAX, sizeof white);
    const gfit_image image = {SIDE, SIDE, pixels}, other = {SIDE, SIDE, white};
    memset(counts, 0, (UINT8_MAX + 1) * sizeof *counts);
    for (int draw = 0; draw < DRAWS; draw++) {
        memset(pixels, paper, sizeof pixels);
        gfit_rng rng = gfit_rng_stream(0, draw);
        gfit_corruptions[corruption].apply(&image, (gfit_image_list){&other, 1}, &rng);
        for (int i = 0; i < AREA; i++) counts[pixels[i]] += 1.0 / DRAWS;
    }
}

Test(corruption, each_lays_as_much_ink_as_it_says) {
    const double line = 1.25 * SIDE * 1.035; /* the mean of hypot(1, slope) */
    const struct {
        int corruption;
        double area, tolerance;
    } cases[] = {
        {GFIT_CLEAN, 0, 0},
        {GFIT_CORNER_DOT, 9, 1e-9},
        {GFIT_BOX_EDGES, (55 + 108) / 2.0, 5},
        {GFIT_LINE, line, 1},
        {GFIT_DOTTED_LINE, line / 2, 1},
        {GFIT_SALT_AND_PEPPER, 0.05 * AREA, 2},
        {GFIT_GAUSSIAN_NOISE, 0.3 / sqrt(2 * M_PI) * AREA, 2},
        {GFIT_BLOBS, 0.45 * 0.12 * AREA, 1},
        {GFIT_SCRAPS, 4 * 36 - 13, 5}, /* less what six pairs overlap by */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        double counts[UINT8_MAX + 1], area = 0;
        count_levels(cases[i].corruption, 0, counts);
        for (int level = 0; level <= UINT8_MAX; level++) area += counts[level] * level / UINT8_MAX;
        cr_expect(fabs(area - cases[i].area) <= cases[i].tolerance, "%s: %g",
                  gfit_corruptions[cases[i].corruption].name, area);
    }
}

Test(corruption, blobs_and_pepper_cover_ink) {
    double counts[UINT8_MAX + 1];
    count_levels(GFIT_BLOBS, UINT8_MAX, counts);
    cr_expect(fabs(counts[115] - 0.12 * AREA) <= 1);
    count_levels(GFIT_SALT_AND_PEPPER, UINT8_MAX, counts);
    cr_expect(fabs(counts[0] - 0.05 * AREA) <= 2);
}

Test(corruption, stays_inside_an_image_of_any_size) {
    for (size_t side = 1; side <= 8; side++)
        for (int corruption = 0; corruption < GFIT_CORRUPTIONS; corruption++) {
            uint8_t fenced[3 * AREA] = {0}, white[AREA];
            memset(white, UINT8_MAX, sizeof white);
            const gfit_image image = {side, 9 - side, fenced + AREA},
                             other = {9 - side, side, white};
            gfit_rng rng = gfit_rng_stream(0, side);
            gfit_corruptions[corruption].apply(&image, (gfit_image_list){&other, 1}, &rng);
            memset(image.pixels, 0, image.width * image.height);
            cr_expect_arr_eq(fenced, (uint8_t[3 * AREA]){0}, sizeof fenced);
        }
}
