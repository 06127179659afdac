#include "classify/model/moments.h"

#include <criterion/criterion.h>
#include <math.h>

enum { COUNT = 4000 };

/* Each of log a has a spread of 0.1. The shift in x is 5 times the slant, and 0.2 more at random;
 * that in y has a spread of 0.5. */
static void draw(gfit_affine transforms[COUNT]) {
    gfit_rng rng = gfit_rng_stream(1, 0);
    for (size_t k = 0; k < COUNT; k++) {
        gfit_mat2 log;
        for (int i = 0; i < 4; i++) log.m[i / 2][i % 2] = 0.1 * gfit_rng_normal(&rng);
        transforms[k] = gfit_affine_of(gfit_mat2_exp(log));
        transforms[k].t[0] = 5 * log.m[0][1] + 0.2 * gfit_rng_normal(&rng);
        transforms[k].t[1] = 0.5 * gfit_rng_normal(&rng);
    }
}

Test(moments, the_gaussian_is_that_which_the_transforms_came_from) {
    static gfit_affine transforms[COUNT];
    draw(transforms);
    const gfit_transform_moments moments = gfit_moments_of(transforms, COUNT);
    gfit_transform_gaussian gaussian;
    cr_assert(gfit_transform_gaussian_make(&moments, &gaussian));
    const gfit_transform_terms peak =
        gfit_transform_gaussian_score(&gaussian, gfit_affine_identity());
    cr_expect_leq(fabs(peak.linear + 2 * log(2 * M_PI * 0.1 * 0.1)), 0.2);
    cr_expect_leq(fabs(peak.shift + log(2 * M_PI * 0.2 * 0.5)), 0.35);

    gfit_affine slanted = {{{1, 0.2}, {0, 1}}, {0, 0}};
    const double unshifted = gfit_transform_gaussian_score(&gaussian, slanted).shift;
    slanted.t[0] = 1;
    cr_expect_gt(gfit_transform_gaussian_score(&gaussian, slanted).shift, unshifted + 5);
    const gfit_affine half_turn = {{{-1, 0}, {0, -2}}, {0, 0}};
    cr_expect(isfinite(gfit_transform_gaussian_score(&gaussian, half_turn).linear));
}

Test(moments, pooling_two_sets_gives_the_moments_of_both) {
    static gfit_affine transforms[COUNT];
    draw(transforms);
    const gfit_affine shift = {{{1, 0}, {0, 1}}, {0, 2}};
    gfit_transform_moments pooled = gfit_moments_of(transforms, 30);
    gfit_moments_pool(&pooled, gfit_moments_of(transforms + 30, 10), shift);
    for (size_t k = 30; k < 40; k++) transforms[k] = gfit_affine_compose(shift, transforms[k]);
    const gfit_transform_moments whole = gfit_moments_of(transforms, 40);
    cr_expect_eq(pooled.count, 40);
    for (size_t i = 0; i < GFIT_COORDINATES; i++)
        cr_expect_leq(fabsf(pooled.mean[i] - whole.mean[i]), 0.01F);
    for (size_t i = 0; i < sizeof whole.covariance / sizeof(float); i++)
        cr_expect_leq(fabsf(pooled.covariance[i] - whole.covariance[i]), 0.01F);
}
