/* Write X = log T in an orthonormal basis: a for the scale, (x, y) of length r for the stretch and
 * z for the spin. The Haar measure has density J = sinh^2 sqrt q / q, with q = (r^2 - z^2) / 2, so
 * C(h) / (2 pi h)^2 is the mean of J under N(0, h I), over the principal logarithms, q > -pi^2.
 * There u = q / h has density e^-u / sqrt 2 if u > 0, and e^-u erfc(sqrt -2u) / sqrt 2 if not. */
#include "density/group/general_linear.h"
#include "density/group/gl2.h"

#include <float.h>
#include <math.h>

/* Simpson's rule with this many steps is good to 1e-9. Past the reach, e^(-v^2) is below 1e-15. */
enum { SIMPSON_STEPS = 512 };
static const double REACH = 6;

/* For q > 0, J is a power series, and its mean is the sum over k of 2^(2k + 1/2) h^k k! / (2k + 2)!
 * This is term k + 1 over term k. */
static double term_ratio(double h, int k) {
    return 2 * h * (k + 1) / ((k + 2.0) * (2 * k + 3));
}

static double positive_mass(double h) {
    double sum = 0, term = M_SQRT1_2;
    for (int k = 0; term > DBL_EPSILON * sum; k++) {
        sum += term;
        term *= term_ratio(h, k);
    }
    return sum;
}

/* J at q = -angle^2. */
static double complex_jacobian(double angle) {
    const double sinc = sin(angle) / angle;
    return sinc * sinc;
}

/* In the variable v = sqrt -u, in which the integrand is smooth, and vanishes at both ends. */
static double complex_mass(double h) {
    const double step = fmin(REACH, M_PI / sqrt(h)) / SIMPSON_STEPS;
    double sum = 0;
    for (int i = 1; i < SIMPSON_STEPS; i++) {
        const double v = i * step;
        sum += (i % 2 ? 4 : 2) * v * exp(v * v) * erfc(M_SQRT2 * v) * complex_jacobian(v * sqrt(h));
    }
    return M_SQRT2 * sum * step / 3;
}

static double total_mass(const gfit_group_kernel *kernel) {
    return kernel->mass.positive + kernel->mass.negative + kernel->mass.complex_pair;
}

gfit_group_kernel gfit_gl2_kernel(size_t n, double h) {
    gfit_group_kernel kernel = {.n = n, .h = h};
    kernel.mass.positive = positive_mass(h);
    /* T -> -T keeps the measure, and adds 2 pi^2 to |log T|^2. */
    kernel.mass.negative = kernel.mass.positive * exp(-M_PI * M_PI / h);
    kernel.mass.complex_pair = complex_mass(h);
    kernel.log_normaliser = 2 * log(2 * M_PI * h) + log(total_mass(&kernel));
    return kernel;
}

static double exponential(gfit_rng *rng) {
    return -log(gfit_rng_uniform(rng));
}

typedef struct {
    double r, z;
} stretch_and_spin;

/* Under term k of the series, u is a sum of k + 1 exponentials, and z is N(0, h / 2). */
static stretch_and_spin draw_real(const gfit_group_kernel *kernel, gfit_rng *rng) {
    double rest = gfit_rng_uniform(rng) * kernel->mass.positive, term = M_SQRT1_2;
    double u = exponential(rng);
    for (int k = 0; rest > term && term > 0; k++) {
        rest -= term;
        term *= term_ratio(kernel->h, k);
        u += exponential(rng);
    }
    const double z = sqrt(kernel->h / 2) * gfit_rng_normal(rng);
    return (stretch_and_spin){.r = sqrt(2 * kernel->h * u + z * z), .z = z};
}

/* By rejection from N(0, h I), since J is at most 1 here. */
static stretch_and_spin draw_complex(double h, gfit_rng *rng) {
    for (;;) {
        const double r = sqrt(2 * h * exponential(rng)), z = sqrt(h) * gfit_rng_normal(rng);
        const double q = (r * r - z * z) / 2;
        if (q < 0 && q > -M_PI * M_PI && gfit_rng_uniform(rng) < complex_jacobian(sqrt(-q)))
            return (stretch_and_spin){.r = r, .z = z};
    }
}

void gfit_gl2_kernel_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *matrix) {
    const double pick = gfit_rng_uniform(rng) * total_mass(kernel);
    const stretch_and_spin drawn = pick < kernel->mass.negative + kernel->mass.positive
                                       ? draw_real(kernel, rng)
                                       : draw_complex(kernel->h, rng);
    const double angle = 2 * M_PI * gfit_rng_uniform(rng);
    const double a = sqrt(kernel->h / 2) * gfit_rng_normal(rng), z = M_SQRT1_2 * drawn.z;
    const double x = M_SQRT1_2 * drawn.r * cos(angle), y = M_SQRT1_2 * drawn.r * sin(angle);
    const double sign = pick < kernel->mass.negative ? -1 : 1;
    gfit_mat2_write(gfit_mat2_exp((gfit_mat2){{{a + x, y + z}, {y - z, a - x}}}), matrix);
    for (int k = 0; k < 4; k++) matrix[k] *= sign;
}
