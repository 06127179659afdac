#include "base/random.h"
#include "congeal/affine.h"
#include "congeal/flow.h"
#include "congeal/pose.h"
#include "data/glyph/glyphs.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>

static gfit_affine random_warp(uint64_t item) {
    gfit_rng rng = gfit_rng_stream(1, item);
    gfit_mat2 log;
    for (int i = 0; i < 4; i++) log.m[i / 2][i % 2] = 0.3 * (gfit_rng_uniform(&rng) - 0.5);
    gfit_affine warp = gfit_affine_of(gfit_mat2_exp(log));
    for (int i = 0; i < 2; i++) warp.t[i] = 3 * (gfit_rng_uniform(&rng) - 0.5);
    return warp;
}

/* How far apart the maps put ink that is eight pixels from the centre, at worst. */
static double pixels_between(gfit_affine f, gfit_affine g) {
    double worst = 0;
    for (int i = 0; i < 2; i++)
        worst = fmax(worst, 8 * hypot(f.a[i][0] - g.a[i][0], f.a[i][1] - g.a[i][1]) +
                                fabs(f.t[i] - g.t[i]));
    return worst;
}

Test(congeal, a_transform_maps_the_observed_to_the_latent) {
    uint8_t dot[GFIT_GLYPH_PIXELS] = {[10 * GFIT_GLYPH_SIDE + 20] = 200};
    /* A quarter turn takes (4.5, -5.5) to (5.5, 4.5), and the shift takes that to (7.5, 3.5). */
    gfit_warp(dot, &(gfit_affine){{{0, -1}, {1, 0}}, {2, -1}}, dot);
    const uint8_t want[GFIT_GLYPH_PIXELS] = {[19 * GFIT_GLYPH_SIDE + 23] = 200};
    cr_expect_arr_eq(dot, want, sizeof want);
}

Test(congeal, warping_the_original_follows_its_placement) {
    uint8_t image[40][40] = {{0}}, once[GFIT_GLYPH_PIXELS], twice[GFIT_GLYPH_PIXELS];
    for (size_t row = 0; row < GFIT_GLYPH_SIDE; row++)
        memcpy(&image[row + 1][7], digit_glyph(2, 0).pixels + row * GFIT_GLYPH_SIDE,
               GFIT_GLYPH_SIDE);
    gfit_glyphs *glyphs = no_glyphs();
    gfit_glyphs_keep(glyphs, GFIT_KEEP_SMALL_INK);
    assert_ok(
        gfit_glyphs_add(glyphs, (uint8_t *)image, 1, 40, 40, NULL, GFIT_INK_LIGHT, NULL, &error));
    cr_assert_not_null(gfit_glyphs_ink(glyphs, 0));
    const gfit_affine warp = random_warp(0);
    gfit_warp_original(glyphs, 0, &warp, once);
    gfit_warp(gfit_glyphs_at(glyphs, 0)->pixels, &warp, twice);
    double gap = 0, ink = 0;
    for (int i = 0; i < GFIT_GLYPH_PIXELS; i++) {
        gap += fabs((double)once[i] - twice[i]);
        ink += once[i];
    }
    cr_expect(gap <= 0.08 * ink, "%g", gap / ink);
}

Test(congeal, aligning_recovers_a_known_warp) {
    for (int trial = 0; trial < 32; trial++) {
        const gfit_affine warp = random_warp(trial);
        uint8_t glyph[GFIT_GLYPH_PIXELS], warped[GFIT_GLYPH_PIXELS];
        /* Shrunk, so that no ink leaves the frame. */
        gfit_warp(digit_glyph(2 + trial % 8, trial).pixels,
                  &(gfit_affine){.a = {{0.8, 0}, {0, 0.8}}}, glyph);
        gfit_affine found;
        gfit_warp(glyph, &warp, warped);
        gfit_align(glyph, warped, &found);
        cr_expect(pixels_between(found, warp) <= 0.4, "%d: %g", trial, pixels_between(found, warp));
    }
}

Test(congeal, odd_shapes_align_to_finite_transforms) {
    uint8_t shapes[4][GFIT_GLYPH_PIXELS] = {{0}, {[0] = 1}, {[500] = 255}};
    memset(shapes[3], 255, sizeof shapes[3]);
    for (int pair = 0; pair < 16; pair++) {
        gfit_affine found;
        gfit_align(shapes[pair / 4], shapes[pair % 4], &found);
        const double det = gfit_mat2_det(gfit_affine_linear(found));
        cr_expect(det >= 0.01 && det <= 100 && isfinite(found.t[0] + found.t[1]), "pair %d", pair);
    }
}

Test(congeal, congealing_undoes_known_warps_up_to_one_common_map) {
    enum { COUNT = 24 };
    gfit_glyphs *stack = no_glyphs();
    for (int i = 0; i < COUNT; i++) {
        uint8_t warped[GFIT_GLYPH_PIXELS];
        const gfit_affine warp = random_warp(i);
        gfit_warp(digit_glyph(3, 0).pixels, &warp, warped);
        append_glyph(stack, (gfit_glyph){.pixels = warped, .input = ""});
    }
    gfit_affine found[COUNT];
    assert_ok(gfit_congeal(stack, NULL, NULL, found, &error));
    const gfit_affine common = gfit_affine_compose(found[0], random_warp(0));
    for (int i = 1; i < COUNT; i++)
        cr_expect(pixels_between(gfit_affine_compose(found[i], random_warp(i)), common) <= 0.3);
}

typedef struct {
    double first[10], last[10];
    int sweeps[10];
} entropies;

static void record(void *user, const char *label, int sweep, double entropy) {
    entropies *seen = user;
    const int digit = label[0] - '0';
    if (sweep == 0) seen->first[digit] = entropy;
    seen->last[digit] = entropy;
    seen->sweeps[digit] = sweep;
}

Test(congeal, each_class_loses_entropy_settles_and_does_not_drift) {
    enum { EACH = 40, COUNT = 10 * EACH };
    entropies seen = {0};
    const gfit_congeal_options options = {.size = sizeof options, .on_sweep = record};
    gfit_context context = {.size = sizeof context, .threads = 3, .user = &seen};
    gfit_affine found[COUNT], alone[COUNT];
    assert_ok(gfit_congeal(digit_glyphs(0, EACH), &options, &context, found, &error));
    for (int digit = 0; digit < 10; digit++) {
        cr_expect(seen.last[digit] <= 0.85 * seen.first[digit], "digit %d", digit);
        cr_expect(seen.sweeps[digit] >= 3 && seen.sweeps[digit] < 20);
        double mean[6] = {0};
        for (int i = digit; i < COUNT; i += 10) {
            gfit_mat2 log;
            cr_assert(gfit_mat2_log(gfit_affine_linear(found[i]), &log));
            for (int k = 0; k < 6; k++)
                mean[k] += (k < 4 ? log.m[k / 2][k % 2] : found[i].t[k - 4]) / EACH;
        }
        for (int k = 0; k < 6; k++)
            cr_expect(fabs(mean[k]) <= 1e-3, "digit %d: %g", digit, mean[k]);
    }
    context.threads = 1;
    assert_ok(gfit_congeal(digit_glyphs(0, EACH), NULL, &context, alone, &error));
    for (int i = 0; i < COUNT; i++) cr_expect(pixels_between(found[i], alone[i]) == 0);
}

Test(congeal, a_pose_removes_slant_and_the_tilt_that_it_is_told) {
    const gfit_mat2 upright = {{{9, 0}, {0, 3600}}}, shear = {{{1, 0.4}, {0, 1}}};
    const gfit_mat2 turn = {{{cos(0.3), -sin(0.3)}, {sin(0.3), cos(0.3)}}};
    const gfit_mat2 map = gfit_mat2_multiply(turn, shear);
    const gfit_mat2 transposed = {{{map.m[0][0], map.m[1][0]}, {map.m[0][1], map.m[1][1]}}};
    const gfit_affine pose =
        gfit_pose(gfit_mat2_multiply(map, gfit_mat2_multiply(upright, transposed)), 0.3);
    const gfit_affine want = gfit_affine_compose(gfit_affine_of(map), gfit_pose(upright, 0));
    cr_expect(pixels_between(pose, want) <= 0.1);
}

static double distance_after_meeting(const uint8_t *a, const uint8_t *b, double *strain) {
    gfit_pyramid pyramids[2];
    gfit_full_plane met[2];
    gfit_best_congeal_kernels()->build_pyramid(a, &pyramids[0]);
    gfit_best_congeal_kernels()->build_pyramid(b, &pyramids[1]);
    const gfit_affine still = gfit_affine_identity();
    *strain = gfit_meet((gfit_placed[]){{&pyramids[0], still}, {&pyramids[1], still}}, met, NULL);
    double sum = 0;
    for (int i = 0; i < GFIT_GLYPH_PIXELS; i++)
        sum += pow(GFIT_PIXELS(met[0])[i] - GFIT_PIXELS(met[1])[i], 2);
    return sum;
}

Test(congeal, a_bend_that_no_affine_map_mends_is_met_half_way) {
    const uint8_t *glyph = digit_glyph(0, 3).pixels;
    uint8_t bent[GFIT_GLYPH_PIXELS] = {0};
    double before = 0, squares = 0, strain, strain_back;
    for (int i = 2; i < GFIT_GLYPH_PIXELS - 2; i++) {
        const int row = i / GFIT_GLYPH_SIDE;
        bent[i] = glyph[i + lround(2 * sin(row / 4.0))];
        before += pow(bent[i] - glyph[i], 2);
        squares += pow(glyph[i], 2);
    }
    cr_expect(distance_after_meeting(glyph, bent, &strain) <= 0.25 * before / squares);
    distance_after_meeting(bent, glyph, &strain_back);
    cr_expect(strain >= 0.01 && fabs(strain - strain_back) <= 1e-4);
    cr_expect(distance_after_meeting(glyph, glyph, &strain) == 0 && strain == 0);
}
