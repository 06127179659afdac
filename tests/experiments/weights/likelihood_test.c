#include "base/random.h"
#include "experiments/weights/likelihood.h"
#include "tests/support/outcomes.h"

#include <criterion/redirect.h>
#include <math.h>

enum { ITEMS = 4000 };

typedef struct {
    double slope, offset;
} line;

static double chance(line weights, double x) {
    return 1 / (1 + exp(-weights.slope * x - weights.offset));
}

static gfit_status measure_coins(void *shared, double *losses, gfit_error *failure) {
    (void)failure;
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < ITEMS; i++) {
        const double x = gfit_rng_normal(&rng), p = chance(*(const line *)shared, x);
        losses[i] = -log(gfit_rng_uniform(&rng) < chance((line){2, -1}, x) ? p : 1 - p);
    }
    return GFIT_OK;
}

Test(fit_weights, recovers_the_weights_that_drew_the_data) {
    cr_redirect_stdout();
    cr_redirect_stderr();
    const gfit_weight_field fields[] = {{"slope", offsetof(line, slope), 0, 10},
                                        {"offset", offsetof(line, offset), -10, 10}};
    line weights = {0.5, 1};
    const gfit_likelihood coins = {
        &weights, fields,        2,       (const char *[]){"slope", "offset", NULL},
        ITEMS,    measure_coins, &weights};
    assert_ok(gfit_maximise_likelihood(&coins, &error));
    cr_expect(fabs(weights.slope - 2) <= 0.2 && fabs(weights.offset + 1) <= 0.15, "%g, %g",
              weights.slope, weights.offset);
}
