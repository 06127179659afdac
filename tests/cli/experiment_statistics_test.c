#include "cli/experiment/no_log_kernel.h"
#include "cli/experiment/tally.h"
#include "tests/support/outcomes.h"

#include <math.h>

/* The numbers 1 to n have variance n (n + 1) / 12. The quantiles are from the table of t. */
Test(experiment_tally, intervals_are_students) {
    const struct {
        size_t count;
        double quantile;
    } cases[] = {{2, 12.706}, {5, 2.776}, {6, 2.571}, {20, 2.093}, {100, 1.984}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double n = (double)cases[i].count;
        cli_tally tally = {0};
        for (size_t value = 1; value <= cases[i].count; value++)
            cli_tally_add(&tally, (double)value);
        cr_expect(fabs(tally.mean - (n + 1) / 2) <= 1e-12);
        cr_expect(fabs(cli_tally_margin(&tally) / sqrt((n + 1) / 12) - cases[i].quantile) <= 0.004);
    }
}

Test(experiment_tally, one_value_has_no_interval_and_an_infinite_one_stays) {
    cli_tally tally = {0};
    cli_tally_add(&tally, 1);
    cr_expect(isnan(cli_tally_margin(&tally)));
    cli_tally_add(&tally, -INFINITY);
    cli_tally_add(&tally, 1);
    cr_expect_eq(tally.mean, -INFINITY);
}

Test(experiment_no_log, sums_its_kernel_even_where_every_term_underflows) {
    const double samples[] = {2, 0, 0, 2, 2, 1, 0, 3}, queries[] = {2, 0, 0, 2, 0.02, 0, 0, 0.02};
    const gfit_context context = {.size = sizeof context, .threads = 1};
    const double h = 0.25;
    double logs[2];
    assert_ok(cli_no_log_score((cli_transforms){samples, 2}, h, (cli_transforms){queries, 2},
                               &context, logs, &error));
    cr_expect(fabs(logs[0] - log(1 + exp(-(0.25 + 0.25) / (2 * h)))) <= 1e-6);
    cr_expect(fabs(logs[1] - -2 * 99.0 * 99.0 / (2 * h)) <= 1e-6);
}

/* Near the identity the two kernels are the same, and so their bandwidths should be. */
Test(experiment_no_log, gets_the_bandwidth_that_the_invariant_kernel_does) {
    enum { COUNT = 200 };
    double samples[COUNT * CLI_TRANSFORM_WIDTH];
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < COUNT * CLI_TRANSFORM_WIDTH; i++)
        samples[i] = (i % 4 == 0 || i % 4 == 3) + 0.08 * gfit_rng_normal(&rng);
    gfit_density *density;
    assert_ok(gfit_density_fit(samples, COUNT, CLI_TRANSFORM_WIDTH, NULL, NULL, &density, &error));
    const double ratio =
        cli_no_log_bandwidth((cli_transforms){samples, COUNT}) / gfit_density_bandwidth(density);
    cr_expect(fabs(log(ratio)) <= log(cli_grid_bandwidth(1) / cli_grid_bandwidth(0)), "%g", ratio);
    gfit_density_free(density);
}
