#include "base/random.h"

#include <criterion/criterion.h>
#include <math.h>

Test(random, streams_repeat_and_differ) {
    gfit_rng stream = gfit_rng_stream(1, 2), twin = gfit_rng_stream(1, 2);
    gfit_rng other_item = gfit_rng_stream(1, 3), other_seed = gfit_rng_stream(2, 2);
    const uint64_t bits = gfit_rng_bits(&stream);
    cr_expect_eq(bits, gfit_rng_bits(&twin));
    cr_expect_neq(bits, gfit_rng_bits(&other_item));
    cr_expect_neq(bits, gfit_rng_bits(&other_seed));
}

Test(random, normal_draws_have_normal_moments) {
    enum { DRAWS = 200000 };
    gfit_rng rng = gfit_rng_stream(0, 0);
    double mean = 0, variance = 0, fourth = 0;
    for (int i = 0; i < DRAWS; i++) {
        const double x = gfit_rng_normal(&rng);
        mean += x / DRAWS;
        variance += x * x / DRAWS;
        fourth += x * x * x * x / DRAWS;
    }
    cr_expect(fabs(mean) <= 0.01);
    cr_expect(fabs(variance - 1) <= 0.02);
    cr_expect(fabs(fourth - 3) <= 0.1);
}
