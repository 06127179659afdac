/* The closed forms on GL+(2) and the Schur form on GL+(n), against each other and known values. */
#include "density/group/gl2.h"
#include "density/group/gln.h"
#include "density/numeric/dense.h"
#include "tests/support/densities.h"

#include <criterion/criterion.h>
#include <math.h>

#define PI2 (M_PI * M_PI)

static double gap(gfit_mat2 a, gfit_mat2 b) {
    double x[4], y[4];
    gfit_mat2_write(a, x);
    gfit_mat2_write(b, y);
    return largest_gap(x, y, 4);
}

static bool near(double value, double wanted, double tolerance) {
    return fabs(value - wanted) <= tolerance * (1 + fabs(wanted));
}

Test(gl2, exp_matches_the_series_and_log_undoes_it) {
    const double awkward[][4] = {
        {0, 0, 0, 0},        {0, 1e-12, -1e-12, 0},       {0.3, 2, 0, 0.3}, {1, 1, -1, -1},
        {0, -3.14, 3.14, 0}, {0.1, 1, 1e-17, 0.1 + 1e-9}, {4, 1, 2, -3},    {-0.2, 0.7, -1.1, 0.4},
    };
    for (size_t i = 0; i < sizeof awkward / sizeof *awkward; i++) {
        const gfit_mat2 x = gfit_mat2_read(awkward[i]), a = gfit_mat2_exp(x);
        double series[4];
        gfit_gln_exp(awkward[i], 2, series);
        cr_expect(gap(a, gfit_mat2_read(series)) <= 1e-11, "case %zu", i);
        gfit_mat2 back;
        cr_assert(gfit_mat2_log(a, &back));
        cr_expect(gap(back, x) <= 1e-11, "case %zu", i);
    }
}

Test(gl2, has_no_real_log_for_negative_eigenvalues_or_determinant) {
    const double cases[][4] = {{-1, 0, 0, -1}, {-2, 1, 0, -3}, {1, 0, 0, -1}, {1, 2, 2, 4}};
    gfit_mat2 x;
    for (size_t i = 0; i < 4; i++) cr_expect_not(gfit_mat2_log(gfit_mat2_read(cases[i]), &x));
}

Test(gl2, both_routes_give_the_known_norms) {
    const double ln3 = log(3), ln2 = log(2);
    const struct {
        double matrix[4], norm2;
    } cases[] = {
        {{3 * cos(2), -3 * sin(2), 3 * sin(2), 3 * cos(2)}, 8 + 2 * ln3 * ln3},
        {{cos(M_PI), -sin(M_PI), sin(M_PI), cos(M_PI)}, 2 * PI2},
        {{1, 5, 0, 1}, 25},
        {{2, -1, 1, 0}, 4},
        {{-1, 0, 0, -1}, 2 * PI2},
        {{-1, 5, 0, -1}, 2 * PI2 + 25},
        {{-1, 0, 5, -1}, 2 * PI2 + 25},
        {{-2, 1, -1, 0}, 2 * PI2 + 4},
        {{-2, 0, 0, -3}, 2 * PI2 + ln2 * ln2 + ln3 * ln3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const gfit_mat2 a = gfit_mat2_read(cases[i].matrix);
        cr_expect(near(gfit_mat2_distance2(gfit_mat2_identity(), a), cases[i].norm2, 1e-13),
                  "case %zu", i);
        cr_expect(near(gfit_gln_log_norm2(cases[i].matrix, 2), cases[i].norm2, 1e-12), "case %zu",
                  i);
    }
}

Test(gl2, closed_forms_match_lapack) {
    const sample_set set = normal_samples(2, 4000, 4);
    for (const double *a = set.values; a < set.values + 4 * set.count; a += 4) {
        const gfit_mat2 m = gfit_mat2_read(a);
        cr_assert(near(gfit_mat2_log_jacobian(m), gfit_gln_log_jacobian(a, 2), 1e-10));
        if (gfit_mat2_det(m) > 0)
            cr_assert(near(gfit_mat2_distance2(gfit_mat2_identity(), m), gfit_gln_log_norm2(a, 2),
                           1e-10));
    }
}

/* Q A Q', for a random rotation Q. */
static void rotate(const double *a, size_t n, uint64_t seed, double *out) {
    const double *x = normal_samples(seed, 1, n * n).values;
    double skew[GFIT_MAX_ENTRIES], q[GFIT_MAX_ENTRIES], back[GFIT_MAX_ENTRIES],
        qa[GFIT_MAX_ENTRIES];
    for (size_t k = 0; k < n * n; k++) skew[k] = x[k] - x[k % n * n + k / n];
    gfit_gln_exp(skew, n, q);
    gfit_gln_inverse(q, n, back);
    gfit_dense_multiply(q, a, n, qa);
    gfit_dense_multiply(qa, back, n, out);
}

Test(gln, is_right_for_repeated_and_negative_eigenvalues) {
    const double ln2 = log(2), ln3 = log(3);
    const struct {
        double matrix[9], norm2;
    } cases[] = {
        {{2, 0, 0, 0, 2, 0, 0, 0, 2}, 3 * ln2 * ln2},
        {{1, 1, 0, 0, 1, 1, 0, 0, 1}, 2.25},
        {{1, 1, 0, 0, 1 + 1e-11, 1, 0, 0, 1 - 1e-11}, 2.25},
        {{-1, 0, 0, 0, -1, 0, 0, 0, 1}, 2 * PI2},
        {{-2, 0, 0, 0, -3, 0, 0, 0, 1}, 2 * PI2 + ln2 * ln2 + ln3 * ln3},
        {{-1, 2, 0, 0, -1, 0, 0, 0, 2}, 2 * PI2 + 4 + ln2 * ln2},
        {{-1, 0, 4, 0, -1, 0, 0, 0, 1}, 6 * PI2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (uint64_t seed = 0; seed < 50; seed++) {
            double a[9];
            rotate(cases[i].matrix, 3, seed, a);
            const double norm2 = gfit_gln_log_norm2(seed == 0 ? cases[i].matrix : a, 3);
            cr_assert(near(norm2, cases[i].norm2, 1e-9), "case %zu gives %.12g", i, norm2);
        }
}

Test(gln, log_det_needs_a_positive_determinant_at_any_scale) {
    cr_expect(near(gfit_gln_log_det((double[]){0, 2e9, 0, 0, 0, 3, 1e-9, 0, 0}, 3), log(6), 1e-13));
    cr_expect(isinf(gfit_gln_log_det((double[]){0, 1, 0, 1, 0, 0, 0, 0, 1}, 3)));
    cr_expect(isinf(gfit_gln_log_det((double[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, 3)));
    cr_expect(isinf(gfit_gln_log_det((double[]){0.1, 0.3, 0.3, 0.9}, 2)));
    cr_expect(isinf(gfit_gln_log_det((double[]){-1}, 1)));
}
