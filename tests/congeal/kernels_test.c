/* Every level of vector instructions that this CPU has, against plain formulas. */
#include "congeal/affine.h"
#include "congeal/kernels.h"
#include "tests/support/digits.h"
#include "tests/support/gaps.h"

#include <criterion/criterion.h>

enum { FULL = GFIT_FULL_SIDE, HALF = GFIT_HALF_SIDE, PARAMETERS = GFIT_AFFINE_PARAMETERS };

static const gfit_affine skewed = {{{1.1, 0.3}, {-0.2, 0.9}}, {1.5, -2.25}};

static double position(int index, int side) {
    return (index - (side - 1) / 2.0) * FULL / side;
}

static double bilinear(const uint8_t *glyph, double x, double y) {
    double sum = 0;
    for (int row = 1; row < FULL - 1; row++)
        for (int column = 1; column < FULL - 1; column++)
            sum += glyph[row * FULL + column] * fmax(0, 1 - fabs(position(column, FULL) - x)) *
                   fmax(0, 1 - fabs(position(row, FULL) - y));
    return sum;
}

Test(congeal_kernels, warp_interpolates_bilinearly_with_black_outside) {
    const uint8_t *glyph = digit_glyph(8, 0).pixels;
    float bend_x[FULL * FULL], bend_y[FULL * FULL], got[FULL * FULL], want[FULL * FULL];
    for (int i = 0; i < FULL * FULL; i++) {
        bend_x[i] = sinf((float)i);
        bend_y[i] = 2 * cosf((float)i);
    }
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++)
        for (int side = HALF; side <= FULL; side *= 2) {
            const gfit_congeal_kernels *kernels = gfit_congeal_kernels_at(level);
            gfit_pyramid pyramid;
            kernels->build_pyramid(glyph, &pyramid);
            const float norm =
                kernels->warp(&pyramid.sharp, &skewed, &(gfit_bend){bend_x, bend_y, -1}, side, got);
            double squares = 0;
            for (int i = 0; i < side * side; i++) {
                const double x = position(i % side, side) - bend_x[i];
                const double y = position(i / side, side) - bend_y[i];
                want[i] =
                    bilinear(glyph, 1.1 * x + 0.3 * y + 1.5, -0.2 * x + 0.9 * y - 2.25) / norm;
                squares += got[i] * got[i];
            }
            cr_expect(largest_gap(got, want, side * side) <= 1e-5, "level %d", level);
            cr_expect(fabs(squares - 1) <= 1e-5);
        }
}

Test(congeal_kernels, blurs_have_their_stated_variances) {
    uint8_t bar[FULL * FULL] = {0};
    for (int row = 0; row < FULL; row++) bar[row * FULL + HALF] = UINT8_MAX;
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++) {
        gfit_pyramid pyramid;
        gfit_congeal_kernels_at(level)->build_pyramid(bar, &pyramid);
        double fine = 0, coarse = 0;
        for (int x = -HALF; x < HALF; x++) {
            fine += x * x * (pyramid.fine.corners[HALF * FULL + HALF + x] & 255) / 255.0;
            coarse += x * x * (pyramid.coarse.corners[HALF * FULL + HALF + x] & 255) / 255.0;
        }
        cr_expect(fabs(fine - 1.5) <= 0.05 && fabs(coarse - 5.5) <= 0.2, "%g %g", fine, coarse);
    }
}

static void draw_digit(int digit, int side, gfit_full_plane *plane) {
    const gfit_congeal_kernels *kernels = gfit_congeal_kernels_at(GFIT_SIMD_PORTABLE);
    gfit_pyramid pyramid;
    *plane = (gfit_full_plane){0};
    kernels->build_pyramid(digit_glyph(digit, 1).pixels, &pyramid);
    kernels->warp(&pyramid.fine, &skewed, NULL, side, GFIT_PIXELS(*plane));
}

static gfit_normal_equations plain_equations(const float *m, const float *t, int side) {
    gfit_normal_equations sums = {0};
    for (int i = 0; i < side * side; i++) {
        const double x = position(i % side, side), y = position(i / side, side);
        const double gx = (m[i + 1] - m[i - 1] + t[i + 1] - t[i - 1]) * side / (4 * FULL);
        const double gy =
            (m[i + side] - m[i - side] + t[i + side] - t[i - side]) * side / (4 * FULL);
        const double jacobian[PARAMETERS] = {gx * x, gx * y, gy * x, gy * y, gx, gy};
        for (int a = 0; a < PARAMETERS; a++) {
            sums.vector[a] += jacobian[a] * (t[i] - m[i]);
            for (int b = a; b < PARAMETERS; b++) sums.matrix[a][b] += jacobian[a] * jacobian[b];
        }
    }
    return sums;
}

Test(congeal_kernels, normal_equations_are_sums_over_the_jacobian) {
    for (int side = HALF; side <= FULL; side *= 2) {
        gfit_full_plane moving, target;
        draw_digit(3, side, &moving);
        draw_digit(5, side, &target);
        const gfit_normal_equations want =
            plain_equations(GFIT_PIXELS(moving), GFIT_PIXELS(target), side);
        for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++) {
            gfit_normal_equations got = {0};
            gfit_congeal_kernels_at(level)->linearise(GFIT_PIXELS(moving), GFIT_PIXELS(target),
                                                      side, &got);
            cr_expect(largest_gap(got.vector, want.vector, PARAMETERS) <= 1e-4);
            for (int a = 0; a < PARAMETERS; a++)
                cr_expect(largest_gap(got.matrix[a], want.matrix[a], PARAMETERS) <= 1e-4);
        }
    }
}

Test(congeal_kernels, every_level_relaxes_like_the_portable_one) {
    gfit_full_plane forward, backward;
    draw_digit(4, HALF, &forward);
    draw_digit(9, HALF, &backward);
    gfit_field want = {0};
    gfit_congeal_kernels_at(GFIT_SIMD_PORTABLE)
        ->relax(GFIT_PIXELS(forward), GFIT_PIXELS(backward), &want);
    const size_t count = sizeof want.x / sizeof(float);
    cr_assert(largest_gap(want.x.guarded, (gfit_half_plane){0}.guarded, count) >= 0.1);
    for (gfit_simd_level level = GFIT_SIMD_AVX2; level <= gfit_simd_best(); level++) {
        gfit_field got = {0};
        gfit_congeal_kernels_at(level)->relax(GFIT_PIXELS(forward), GFIT_PIXELS(backward), &got);
        cr_expect(largest_gap(got.x.guarded, want.x.guarded, count) <= 1e-4);
        cr_expect(largest_gap(got.y.guarded, want.y.guarded, count) <= 1e-4);
    }
}

Test(congeal_kernels, a_bend_is_measured_in_the_frame_of_the_stroke) {
    gfit_half_plane bar = {0};
    gfit_field across = {0}, along = {0};
    for (int i = 0; i < HALF * HALF; i++) {
        const double x = position(i % HALF, HALF), y = position(i / HALF, HALF);
        GFIT_PIXELS(bar)[i] = (float)(exp(-x * x / 8 - pow(y / 11, 8)) / 4);
        GFIT_PIXELS(across.x)[i] = GFIT_PIXELS(along.y)[i] = 1;
    }
    gfit_bend_statistics want;
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++) {
        const gfit_congeal_kernels *kernels = gfit_congeal_kernels_at(level);
        gfit_bend_statistics a, b;
        kernels->measure_bend(GFIT_PIXELS(bar), GFIT_PIXELS(bar), &across, &a);
        kernels->measure_bend(GFIT_PIXELS(bar), GFIT_PIXELS(bar), &along, &b);
        cr_expect_gt(a.straight[GFIT_SLIDE_ACROSS], 5 * a.straight[GFIT_SLIDE_ALONG]);
        cr_expect_gt(b.straight[GFIT_SLIDE_ALONG], 5 * b.straight[GFIT_SLIDE_ACROSS]);
        cr_expect(a.straight[GFIT_MISMATCH] == 0 && a.slide[1] == 0 && b.slide[0] == 0);
        if (level == GFIT_SIMD_PORTABLE) want = a;
        cr_expect(largest_gap(a.straight, want.straight, GFIT_MOTIONS) <= 1e-4);
        cr_expect(largest_gap(a.curved, want.curved, GFIT_MOTIONS) <= 1e-4);
    }
}
