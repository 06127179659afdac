/* C(h) = (2 pi h)^(n^2 / 2) E[J(X)] under X ~ N(0, h I), with J the Haar measure's density.
 *
 * Split X into a multiple of I, a traceless symmetric stretch S and a skew spin K. Near zero
 * log J = n (|S|^2 - |K|^2) / 12, which to first order multiplies their variances by 1 +- hn/6.
 * Drawing from a Gaussian tilted that way keeps the importance weights even. */
#include "density/group/general_linear.h"
#include "density/group/gln.h"

#include <math.h>

/* Farther out log J grows more slowly than that. With these shares of the first-order tilt, the
 * weights' standard deviation stays within their mean up to n = 6 and h = 1. */
static const double STRETCH_TILT = 0.85, SPIN_TILT = 0.7;

enum { PILOT_DRAWS = 1024, LEAST_DRAWS = 16384, INTEGRATION_SEED = 0 };
static const double STANDARD_ERROR = 0.002;

/* Rejection sampling needs a bound on the weights. This multiple of the pilot's largest serves. */
static const double BOUND_MARGIN = 2;

/* Draws X, and returns the kernel's density there over the proposal's, up to a constant. */
static double propose(const gfit_group_kernel *kernel, gfit_rng *rng, double *x) {
    const size_t n = kernel->n;
    const double root_h = sqrt(kernel->h), stretch = sqrt(kernel->proposal.stretch);
    double diagonal[GFIT_MAX_ORDER], mean = 0, stretch2 = 0, spin2 = 0;
    for (size_t i = 0; i < n; i++) {
        diagonal[i] = gfit_rng_normal(rng);
        mean += diagonal[i] / (double)n;
    }
    for (size_t i = 0; i < n; i++) {
        x[i * n + i] = root_h * (mean + stretch * (diagonal[i] - mean));
        stretch2 += (diagonal[i] - mean) * (diagonal[i] - mean);
        for (size_t j = 0; j < i; j++) {
            const double s = gfit_rng_normal(rng), k = gfit_rng_normal(rng);
            x[i * n + j] = root_h * M_SQRT1_2 * (stretch * s + sqrt(kernel->proposal.spin) * k);
            x[j * n + i] = root_h * M_SQRT1_2 * (stretch * s - sqrt(kernel->proposal.spin) * k);
            stretch2 += s * s;
            spin2 += k * k;
        }
    }
    const double tilt =
        (kernel->proposal.stretch - 1) * stretch2 + (kernel->proposal.spin - 1) * spin2;
    return exp(gfit_gln_log_jacobian(x, n) - tilt / 2);
}

static double weight_of_draw(const gfit_group_kernel *kernel, size_t draw) {
    double x[GFIT_MAX_ENTRIES];
    gfit_rng rng = gfit_rng_stream(INTEGRATION_SEED, draw);
    return propose(kernel, &rng, x);
}

static double log_normaliser(const gfit_group_kernel *kernel, double mean_weight) {
    const double n = (double)kernel->n, spins = n * (n - 1) / 2, stretches = n * n - spins - 1;
    return log(mean_weight) +
           (n * n * log(2 * M_PI * kernel->h) + stretches * log(kernel->proposal.stretch) +
            spins * log(kernel->proposal.spin)) /
               2;
}

gfit_group_kernel gfit_gln_kernel(size_t n, double h) {
    const double tilt = n == 1 ? 0 : h * (double)n / 6;
    gfit_group_kernel kernel = {
        .n = n,
        .h = h,
        .proposal = {.stretch = exp(STRETCH_TILT * tilt), .spin = 1 / (1 + SPIN_TILT * tilt)}};
    double sum = 0;
    for (size_t draw = 0; draw < PILOT_DRAWS; draw++) {
        const double weight = weight_of_draw(&kernel, draw);
        sum += weight;
        kernel.proposal.weight_bound = fmax(kernel.proposal.weight_bound, BOUND_MARGIN * weight);
    }
    kernel.log_normaliser = log_normaliser(&kernel, sum / PILOT_DRAWS);
    return kernel;
}

double gfit_gln_kernel_log_normaliser(const gfit_group_kernel *kernel) {
    double sum = 0, squares = 0;
    for (size_t draws = 1;; draws++) {
        const double weight = weight_of_draw(kernel, draws - 1);
        sum += weight;
        squares += weight * weight;
        const double relative_variance = squares / (sum * sum) - 1 / (double)draws;
        if (draws >= LEAST_DRAWS && relative_variance <= STANDARD_ERROR * STANDARD_ERROR)
            return log_normaliser(kernel, sum / (double)draws);
    }
}

void gfit_gln_kernel_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *matrix) {
    double x[GFIT_MAX_ENTRIES], weight;
    do weight = propose(kernel, rng, x);
    while (weight < kernel->proposal.weight_bound * gfit_rng_uniform(rng));
    gfit_gln_exp(x, kernel->n, matrix);
}
