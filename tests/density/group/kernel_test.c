#include "density/group/general_linear.h"
#include "density/group/origin.h"
#include "density/numeric/dense.h"
#include "tests/support/densities.h"

#include <criterion/criterion.h>
#include <math.h>

static double log_normaliser(size_t n, double h) {
    const gfit_lie_group *group = gfit_group_find(GFIT_GROUP_LINEAR, n * n);
    const gfit_group_kernel kernel = group->linear->kernel(n, h);
    return gfit_group_log_normaliser(group, &kernel, 1, true);
}

/* The values are from two-dimensional quadrature. */
Test(invariant_kernel, has_the_known_normaliser_on_gl2) {
    const double h[] = {0.001, 0.01, 0.1, 0.5, 1, 4};
    const double ratio[] = {1.000166744, 1.001674455, 1.017455445,
                            1.104304343, 1.258405561, 5.410559364};
    for (size_t i = 0; i < sizeof h / sizeof *h; i++) {
        const double wanted = log(ratio[i]) + 2 * log(2 * M_PI * h[i]);
        cr_expect(fabs(log_normaliser(2, h[i]) - wanted) <= 1e-8, "h = %g", h[i]);
        if (h[i] > 1) continue;
        const gfit_group_kernel sampled = gfit_gln_kernel(2, h[i]);
        cr_expect(fabs(gfit_gln_kernel_log_normaliser(&sampled) - wanted) <= 0.003, "h = %g", h[i]);
    }
}

Test(invariant_kernel, normaliser_follows_its_expansion_in_h) {
    const double h = 0.01;
    for (size_t order = 1; order <= GFIT_MAX_ORDER; order++) {
        const double n = (double)order;
        const double wanted = n * n / 2 * log(2 * M_PI * h) + h * n * (n - 1) / 12;
        cr_expect(fabs(log_normaliser(order, h) - wanted) <= 1e-3, "n = %zu", order);
    }
}

/* T = Q R, with Q = exp K a rotation and R triangular, uses none of the kernel's own coordinates.
 * There dT = r11^2 r22 sinc^2(angle / 2) dK dR. Writes T, and returns the log of that density over
 * the density of the normal draws `z`, once they are scaled. */
static double place_by_qr(const double z[9], double deviation, double t[9]) {
    double r[9] = {0}, k[9] = {0}, q[9], log_weight = gfit_dot(z, z, 9) / 2;
    for (int i = 0; i < 3; i++) {
        const double log_diagonal = deviation * z[4 * i], scale = exp(log_diagonal);
        r[4 * i] = scale;
        log_weight += (3 - i) * log_diagonal;
    }
    for (int i = 0; i < 3; i++)
        for (int j = i + 1; j < 3; j++) {
            const double shear = M_SQRT2 * deviation * z[3 * i + j],
                         scale = sqrt(r[4 * i] * r[4 * j]);
            r[3 * i + j] = scale * shear;
            k[3 * i + j] = M_SQRT1_2 * deviation * z[3 * j + i] - shear / 2;
            k[3 * j + i] = -k[3 * i + j];
            log_weight += log(scale);
        }
    gfit_gln_exp(k, 3, q);
    gfit_dense_multiply(q, r, 3, t);
    const double half_angle = sqrt(gfit_dot(k, k, 9) / 2) / 2;
    return log_weight + 2 * log(sin(half_angle) / half_angle) + 9 * log(sqrt(2 * M_PI) * deviation);
}

Test(invariant_kernel, integrates_to_one_on_gl3) {
    enum { DRAWS = 40000 };
    const double h = 0.1;
    const sample_set z = normal_samples(3, DRAWS, 9), points = new_samples(DRAWS, 9);
    double *log_weights = new_samples(DRAWS, 1).values, mass = 0;
    for (size_t i = 0; i < DRAWS; i++)
        log_weights[i] = place_by_qr(z.values + 9 * i, 1.1 * sqrt(h), points.values + 9 * i);
    gfit_density *density =
        fit_density(matrix_samples(0, 1, 3, 0), (gfit_density_options){.bandwidth = h});
    const double *scores = scores_of(density, points, GFIT_MEASURE_LEBESGUE);
    for (size_t i = 0; i < DRAWS; i++) mass += exp(scores[i] + log_weights[i]) / DRAWS;
    cr_expect(fabs(mass - 1) <= 0.01, "mass %g", mass);
    gfit_density_free(density);
}

/* Differentiating C(h) under the integral gives E |log T|^2 = 2 h^2 (log C)'. */
Test(invariant_kernel, draws_have_the_spread_that_the_normaliser_implies) {
    const struct {
        size_t n, draws;
        double h;
    } cases[] = {{1, 80000, 3}, {2, 40000, 0.05}, {2, 40000, 1}, {2, 40000, 4}, {3, 20000, 0.6}};
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        const size_t n = cases[c].n;
        const double h = cases[c].h;
        gfit_density *density =
            fit_density(matrix_samples(0, 1, n, 0), (gfit_density_options){.bandwidth = h});
        const sample_set draws = draws_of(density, cases[c].draws);
        double mean = 0;
        for (size_t i = 0; i < draws.count; i++)
            mean += gfit_gln_log_norm2(draws.values + i * n * n, n) / (double)draws.count;
        const double slope =
            (log_normaliser(n, h * 1.01) - log_normaliser(n, h * 0.99)) / (0.02 * h);
        cr_expect(fabs(mean / (2 * h * h * slope) - 1) <= 0.015, "case %zu: %g", c, mean);
        gfit_density_free(density);
    }
}
