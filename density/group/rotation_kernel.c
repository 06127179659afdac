/* By Weyl's formula, the m = n / 2 angles of a uniform rotation have a density proportional to
 *
 *     prod_{j<k} (u_j - u_k)^2 prod_j u_j^(n mod 2),    u = sin^2(angle / 2).
 *
 * The kernel is the product of f = exp(-angle^2 / h) over them, so by Andreief's identity its
 * integral is the m x m determinant of the moments of u under f. C(h) is that over its value for
 * f = 1. */
#include "density/group/rotation_kernel.h"

#include "density/group/gln.h"
#include "density/group/rotation.h"
#include "density/numeric/dense.h"

#include <math.h>

/* Simpson's rule with this many steps is good to 1e-9. Past REACH sqrt h, no moment gains that. */
enum { SIMPSON_STEPS = 512 };
static const double REACH = 7;

static double log_moment_determinant(size_t n, double h) {
    const size_t m = n / 2;
    const double reach = fmin(REACH * sqrt(h), M_PI), unit = sin(reach / 2);
    double moments[GFIT_MAX_ORDER] = {0}, hankel[GFIT_MAX_ENTRIES];
    for (int i = 0; i <= SIMPSON_STEPS; i++) {
        const double angle = reach * i / SIMPSON_STEPS, u = pow(sin(angle / 2) / unit, 2);
        const double simpson = i % SIMPSON_STEPS == 0 ? 1 : i % 2 ? 4 : 2;
        double term = simpson * exp(-angle * angle / h) * (n % 2 ? u : 1);
        for (size_t power = 0; power < 2 * m - 1; power++) {
            moments[power] += term;
            term *= u;
        }
    }
    for (size_t k = 0; k < m * m; k++) hankel[k] = moments[k / m + k % m];
    gfit_cholesky(hankel, m);
    const double powers_of_u = (double)(m * (m - 1 + n % 2));
    return 2 * gfit_cholesky_log_det(hankel, m) + (double)m * log(reach) +
           2 * powers_of_u * log(unit);
}

gfit_group_kernel gfit_rotation_kernel(size_t n, double h) {
    return (gfit_group_kernel){.n = n,
                               .h = h,
                               .log_normaliser = log_moment_determinant(n, h) -
                                                 log_moment_determinant(n, INFINITY)};
}

/* Gram and Schmidt's process makes normal rows uniform; twice over, orthogonal to rounding. */
static void draw_uniform(size_t n, gfit_rng *rng, double *r) {
    for (double *row = r; row < r + n * n; row += n) {
        for (size_t k = 0; k < n; k++) row[k] = gfit_rng_normal(rng);
        for (int pass = 0; pass < 2; pass++)
            for (const double *above = r; above < row; above += n) {
                const double along = gfit_dot(row, above, n);
                for (size_t k = 0; k < n; k++) row[k] -= along * above[k];
            }
        const double norm = sqrt(gfit_dot(row, row, n));
        for (size_t k = 0; k < n; k++) row[k] /= norm;
    }
    if (isinf(gfit_gln_log_det(r, n)))
        for (size_t k = 0; k < n; k++) r[k] = -r[k];
}

/* By rejection, from whichever has less mass to reject: the Gaussian on the coordinates, where the
 * Jacobian is largest at 0, or the uniform distribution. At worst, for n = 6, 1 in 40 is kept. */
void gfit_rotation_kernel_draw(const gfit_group_kernel *kernel, gfit_rng *rng, double *r) {
    const size_t n = kernel->n, dimension = gfit_rotation_dimension(n);
    const double log_volume = gfit_rotation_log_volume(n);
    if ((double)dimension / 2 * log(2 * M_PI * kernel->h) > log_volume) {
        do draw_uniform(n, rng, r);
        while (log(gfit_rng_uniform(rng)) > -gfit_rotation_log_norm2(r, n) / (2 * kernel->h));
        return;
    }
    double x[GFIT_MAX_ENTRIES];
    do
        for (size_t k = 0; k < dimension; k++) x[k] = sqrt(kernel->h) * gfit_rng_normal(rng);
    while (log(gfit_rng_uniform(rng)) > gfit_rotation_log_jacobian(x, n) + log_volume);
    gfit_rotation_exp(x, n, r);
}
