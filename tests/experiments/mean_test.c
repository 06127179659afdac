#include "experiments/mean.h"

#include <criterion/criterion.h>
#include <math.h>

/* The numbers 1 to n have variance n (n + 1) / 12. The quantiles are from the table of t. */
Test(experiment_mean, intervals_are_students) {
    const struct {
        size_t count;
        double quantile;
    } cases[] = {{2, 12.706}, {5, 2.776}, {6, 2.571}, {20, 2.093}, {100, 1.984}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double n = (double)cases[i].count;
        gfit_running_mean running = {0};
        for (size_t value = 1; value <= cases[i].count; value++)
            gfit_running_mean_add(&running, (double)value);
        cr_expect(fabs(running.mean - (n + 1) / 2) <= 1e-12);
        cr_expect(fabs(gfit_running_mean_margin(&running) / sqrt((n + 1) / 12) -
                       cases[i].quantile) <= 0.004);
    }
}

Test(experiment_mean, one_value_has_no_interval_and_an_infinite_one_stays) {
    gfit_running_mean running = {0};
    gfit_running_mean_add(&running, 1);
    cr_expect(isnan(gfit_running_mean_margin(&running)));
    gfit_running_mean_add(&running, -INFINITY);
    gfit_running_mean_add(&running, 1);
    cr_expect_eq(running.mean, -INFINITY);
}
