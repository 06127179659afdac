#include "experiments/paper/no_log_kernel.h"
#include "tests/support/outcomes.h"

#include <math.h>

Test(experiment_no_log, sums_its_kernel_even_where_every_term_underflows) {
    const double samples[] = {2, 0, 0, 2, 2, 1, 0, 3}, queries[] = {2, 0, 0, 2, 0.02, 0, 0, 0.02};
    const gfit_context context = {.size = sizeof context, .threads = 1};
    const double h = 0.25;
    double logs[2];
    assert_ok(gfit_no_log_score((gfit_transform_list){samples, 2}, h,
                                (gfit_transform_list){queries, 2}, &context, logs, &error));
    cr_expect(fabs(logs[0] - log(1 + exp(-(0.25 + 0.25) / (2 * h)))) <= 1e-6);
    cr_expect(fabs(logs[1] - -2 * 99.0 * 99.0 / (2 * h)) <= 1e-6);
}

/* Near the identity the two kernels are the same, and so their bandwidths should be. */
Test(experiment_no_log, gets_the_bandwidth_that_the_invariant_kernel_does) {
    enum { COUNT = 200 };
    double samples[COUNT * GFIT_TRANSFORM_WIDTH];
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < COUNT * GFIT_TRANSFORM_WIDTH; i++)
        samples[i] = (i % 4 == 0 || i % 4 == 3) + 0.08 * gfit_rng_normal(&rng);
    gfit_density *density;
    assert_ok(gfit_density_fit(samples, COUNT, GFIT_TRANSFORM_WIDTH, NULL, NULL, &density, &error));
    const double ratio = gfit_no_log_bandwidth((gfit_transform_list){samples, COUNT}) /
                         gfit_density_bandwidth(density);
    cr_expect(fabs(log(ratio)) <= log(gfit_grid_bandwidth(1) / gfit_grid_bandwidth(0)), "%g",
              ratio);
    gfit_density_free(density);
}
