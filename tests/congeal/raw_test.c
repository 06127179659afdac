#include "base/random.h"
#include "congeal/affine.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>

enum { COPIES = 10, WIDTH = 72, HEIGHT = 56 };

/* Waves of several lengths and directions, with no background to tell from ink. */
static double scene_at(double x, double y) {
    return 128 + 30 * sin(x / 9 + y / 17) + 25 * cos(y / 5 - x / 13 + 1) +
           20 * sin(hypot(x - 9, y + 6) / 2.5);
}

/* From a copy to the scene. */
static gfit_affine true_map(int copy, double widest_angle) {
    gfit_rng rng = gfit_rng_stream(3, (uint64_t)copy);
    const double scale = exp(0.2 * (gfit_rng_uniform(&rng) - 0.5));
    gfit_affine placed = {{{scale, 0}, {0, scale}}, {0, 0}};
    for (int i = 0; i < 2; i++) placed.t[i] = 8 * (gfit_rng_uniform(&rng) - 0.5);
    return gfit_affine_compose(placed,
                               gfit_affine_turn(widest_angle * (2 * gfit_rng_uniform(&rng) - 1)));
}

static const gfit_glyphs *copies_of_scene(double widest_angle) {
    static uint8_t pixels[COPIES][HEIGHT][WIDTH];
    for (int i = 0; i < COPIES; i++) {
        const gfit_affine f = true_map(i, widest_angle);
        for (int row = 0; row < HEIGHT; row++)
            for (int column = 0; column < WIDTH; column++) {
                const double x = column - (WIDTH - 1) / 2.0, y = row - (HEIGHT - 1) / 2.0;
                const double grey = scene_at(f.a[0][0] * x + f.a[0][1] * y + f.t[0],
                                             f.a[1][0] * x + f.a[1][1] * y + f.t[1]);
                pixels[i][row][column] = (uint8_t)lrint((0.6 + 0.04 * i) * grey + 20);
            }
    }
    const uint8_t header[] = {0, 0, 8, 3, 0, 0, 0, COPIES, 0, 0, 0, HEIGHT, 0, 0, 0, WIDTH};
    gfit_glyphs *glyphs = no_glyphs();
    gfit_glyphs_keep(glyphs, GFIT_KEEP_INPUT);
    gfit_source *source;
    assert_ok(
        gfit_source_open(temp_joined("copies.idx", header, sizeof header, pixels, sizeof pixels),
                         NULL, NULL, &source, &error));
    assert_ok(gfit_source_read(source, COPIES, NULL, glyphs, &error));
    gfit_source_close(source);
    return glyphs;
}

Test(raw, copies_of_a_picture_meet_whatever_their_brightness_and_the_threads) {
    for (gfit_rotation rotation = GFIT_ROTATION_UPRIGHT; rotation <= GFIT_ROTATION_ANY;
         rotation++) {
        const double widest = rotation == GFIT_ROTATION_ANY ? M_PI : 0.3;
        const gfit_glyphs *glyphs = copies_of_scene(widest);
        const gfit_congeal_options options = {
            .size = sizeof options, .rotation = rotation, .raw = true};
        gfit_affine found[2][COPIES], from_scene[COPIES];
        for (int threads = 1; threads <= 2; threads++) {
            const gfit_context context = {.size = sizeof context, .threads = threads};
            assert_ok(gfit_congeal(glyphs, &options, &context, found[threads - 1], &error));
        }
        cr_expect_arr_eq(found[0], found[1], sizeof found[0]);
        for (int i = 0; i < COPIES; i++) {
            from_scene[i] =
                gfit_affine_compose(found[0][i], gfit_affine_inverse(true_map(i, widest)));
            for (int axis = 0; axis < 2; axis++) { /* where the scene's (15, 0) lands */
                const double gap = 15 * (from_scene[i].a[axis][0] - from_scene[0].a[axis][0]) +
                                   from_scene[i].t[axis] - from_scene[0].t[axis];
                cr_expect_lt(fabs(gap), 0.1, "copy %d: %g", i, gap);
            }
        }
    }
}

Test(raw, the_identity_draws_the_input) {
    const gfit_glyphs *glyphs = copies_of_scene(0);
    const gfit_affine identity = gfit_affine_identity();
    uint8_t drawn[HEIGHT * WIDTH];
    gfit_warp_input(glyphs, 1, &identity, WIDTH, HEIGHT, drawn);
    cr_expect_arr_eq(drawn, gfit_glyphs_input(glyphs, 1)->pixels, sizeof drawn);
}

Test(raw, needs_the_inputs) {
    const gfit_congeal_options options = {.size = sizeof options, .raw = true};
    gfit_affine found[10];
    expect_failure(gfit_congeal(digit_glyphs(0, 1), &options, NULL, found, &error),
                   GFIT_BAD_ARGUMENT, "keeps its inputs");
}
