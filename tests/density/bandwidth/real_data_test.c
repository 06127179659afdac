/* Outliers, twins, whole numbers, far modes and weights must not mislead any rule. */
#include "tests/support/densities.h"
#include "tests/support/outcomes.h"

#include <math.h>

static const gfit_density_options RULES[] = {
    {.space = GFIT_SPACE_VECTOR},
    {.space = GFIT_SPACE_VECTOR, .rule = GFIT_BANDWIDTH_PLUGIN},
    {.space = GFIT_SPACE_VECTOR, .kernel = GFIT_KERNEL_ONLINE},
};

#define EACH_RULE(rule) for (size_t rule = 0; (rule) < sizeof RULES / sizeof *RULES; (rule)++)

static double held_out(sample_set samples, const double *weights, gfit_density_options options,
                       sample_set queries) {
    gfit_density *density = fit_noting(samples, weights, options, NULL);
    const double score = mean_score(density, queries);
    gfit_density_free(density);
    return score;
}

/* The samples lose at most 0.05 nats to the clean ones, beyond `expected`. */
static void expect_no_loss(sample_set samples, sample_set clean, double expected) {
    const sample_set queries = normal_samples(9, 1000, clean.width);
    EACH_RULE(rule) {
        const double loss = held_out(clean, NULL, RULES[rule], queries) -
                            held_out(samples, NULL, RULES[rule], queries) - expected;
        cr_expect(loss <= 0.05, "rule %zu, %zu dimensions: %g", rule, clean.width, loss);
    }
}

Test(real_data, one_far_outlier_costs_nothing) {
    for (size_t d = 1; d <= 4; d += 3)
        for (int power = 2; power <= 12; power += 10) {
            const sample_set samples = normal_samples(1, 1000, d);
            samples.values[500 * d] = pow(10, power);
            expect_no_loss(samples, normal_samples(1, 1000, d), 0);
        }
}

Test(real_data, a_rounded_copy_of_the_samples_costs_nothing) {
    for (size_t d = 1; d <= 4; d += 3) {
        const sample_set samples = normal_samples(1, 2000, d);
        for (size_t k = 0; k < 1000 * d; k++)
            samples.values[1000 * d + k] = (float)samples.values[k];
        expect_no_loss(samples, slice_of(samples, 0, 1000), 0);
    }
}

Test(real_data, a_second_mode_far_away_costs_only_its_share) {
    const sample_set samples = normal_samples(1, 1200, 2);
    for (size_t i = 0; i < samples.count; i += 2) samples.values[2 * i] += 1000;
    expect_no_loss(samples, normal_samples(1, 600, 2), M_LN2);
}

#define NORMAL_AT_HALF (-1.044) /* the log density; spikes at the values would give -inf */

Test(real_data, whole_numbers_are_smoothed_over_with_a_note) {
    const sample_set samples = normal_samples(1, 1000, 1), between = {(double[]){0.5}, 1, 1};
    for (size_t i = 0; i < samples.count; i++) samples.values[i] = round(samples.values[i]);
    EACH_RULE(rule) {
        const char *notes;
        gfit_density *density = fit_noting(samples, NULL, RULES[rule], &notes);
        cr_expect(fabs(mean_score(density, between) - NORMAL_AT_HALF) <= (rule == 0 ? 0.45 : 0.2),
                  "rule %zu", rule);
        cr_expect(rule == 0 || strstr(notes, "discrete"));
        gfit_density_free(density);
    }
}

Test(real_data, an_outlier_among_matrices_has_no_say_and_a_note) {
    const sample_set samples = matrix_samples(1, 300, 2, 0.1),
                     queries = matrix_samples(2, 500, 2, 0.1);
    const double clean = held_out(samples, NULL, (gfit_density_options){0}, queries);
    samples.values[0] = 1e6;
    const char *notes;
    gfit_density *density = fit_noting(samples, NULL, (gfit_density_options){0}, &notes);
    cr_expect(clean - mean_score(density, queries) <= 0.05 && strstr(notes, "far from all"));
    gfit_density_free(density);
}

Test(real_data, the_plugin_rules_keep_up_in_eight_dimensions) {
    const sample_set samples = normal_samples(1, 500, 8), queries = normal_samples(2, 1000, 8);
    const double best = held_out(samples, NULL, RULES[0], queries);
    EACH_RULE(rule)
    cr_expect(best - held_out(samples, NULL, RULES[rule], queries) <= 0.4, "rule %zu", rule);
}

/* Weights of exp(x) move a standard normal by 1, in any unit. */
Test(weights, tilt_the_density_and_its_draws) {
    const sample_set samples = normal_samples(1, 2000, 1), queries = normal_samples(2, 2000, 1);
    double *weights = new_samples(2000, 1).values, *tiny = new_samples(2000, 1).values;
    for (size_t i = 0; i < 2000; i++) {
        weights[i] = exp(samples.values[i]);
        tiny[i] = 0x1p-100 * weights[i];
        queries.values[i] += 1;
    }
    EACH_RULE(rule) {
        gfit_density *density = fit_noting(samples, weights, RULES[rule], NULL);
        const double score = mean_score(density, queries), *draws = draws_of(density, 2000).values;
        cr_expect(score >= -log(2 * M_PI * M_E) / 2 - 0.06, "rule %zu: %g", rule, score);
        cr_expect(fabs(held_out(samples, tiny, RULES[rule], queries) - score) <= 1e-9);
        double mean = 0;
        for (size_t i = 0; i < 2000; i++) mean += draws[i] / 2000;
        cr_expect(fabs(mean - 1) <= 0.2);
        gfit_density_free(density);
    }
}

Test(weights, count_as_copies_and_leave_out_at_zero) {
    const sample_set set = matrix_samples(1, 4, 2, 0.2), copies = matrix_samples(1, 4, 2, 0.2);
    memcpy(copies.values + 12, copies.values, 4 * sizeof(double));
    const gfit_density_options options = {.size = sizeof options, .bandwidth = 0.05};
    cr_expect(fabs(held_out(set, (double[]){2, 1, 1, 0}, options, set) -
                   held_out(copies, NULL, options, set)) <= 1e-8);
    gfit_density *density;
    expect_failure(gfit_density_fit_weighted(set.values, (double[]){1, -1}, 2, 4, &options, NULL,
                                             &density, &error),
                   GFIT_BAD_INPUT, "sample 2: a weight");
    expect_failure(gfit_density_fit_weighted(set.values, (double[]){0, 0}, 2, 4, &options, NULL,
                                             &density, &error),
                   GFIT_BAD_INPUT, "every weight is 0");
}
