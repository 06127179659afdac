#include "density/numeric/dense.h"

#include <float.h>
#include <math.h>

/* No rounding makes a pivot as negative as this, relative to its diagonal entry. */
static const double LEAST_PIVOT = -1e-6;

void gfit_dense_multiply(const double *a, const double *b, size_t n, double *out) {
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            double sum = 0;
            for (size_t k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
            out[i * n + j] = sum;
        }
}

void gfit_dense_diagonal(double scale, size_t n, double *out) {
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) out[i * n + j] = i == j ? scale : 0;
}

bool gfit_cholesky(double *a, size_t n) {
    bool definite = true;
    for (size_t i = 0; i < n; i++) {
        double *row = a + i * n;
        for (size_t j = 0; j < i; j++)
            row[j] = (row[j] - gfit_dot(row, a + j * n, j)) / a[j * n + j];
        const double pivot = row[i] - gfit_dot(row, row, i), rounding = DBL_EPSILON * row[i];
        definite = definite && rounding > 0 && pivot > LEAST_PIVOT * row[i];
        row[i] = sqrt(pivot > rounding ? pivot : rounding);
        for (size_t j = i + 1; j < n; j++) row[j] = 0;
    }
    return definite;
}

void gfit_cholesky_whiten(const double *factor, size_t n, double *x) {
    for (size_t i = 0; i < n; i++)
        x[i] = (x[i] - gfit_dot(factor + i * n, x, i)) / factor[i * n + i];
}

void gfit_cholesky_inverse(const double *factor, size_t n, double *out) {
    /* Row i becomes column i of L^-1, which is zero before its diagonal. */
    gfit_dense_diagonal(1, n, out);
    for (size_t i = 0; i < n; i++) {
        double *column = out + i * n;
        for (size_t k = i; k < n; k++)
            column[k] =
                (column[k] - gfit_dot(factor + k * n + i, column + i, k - i)) / factor[k * n + k];
    }
    /* The products of those columns, in an order that overwrites only what is finished with. */
    for (size_t i = 0; i < n; i++)
        for (size_t j = i; j < n; j++)
            out[j * n + i] = gfit_dot(out + i * n + j, out + j * n + j, n - j);
    for (size_t i = 0; i < n; i++)
        for (size_t j = i + 1; j < n; j++) out[i * n + j] = out[j * n + i];
}

double gfit_cholesky_log_det(const double *factor, size_t n) {
    double sum = 0;
    for (size_t i = 0; i < n; i++) sum += log(factor[i * n + i]);
    return sum;
}

double gfit_cholesky_log_peak(const double *factor, size_t n) {
    return -(double)n / 2 * log(2 * M_PI) - gfit_cholesky_log_det(factor, n);
}

double gfit_cholesky_mean_variance(const double *factor, size_t n) {
    return exp(2 * gfit_cholesky_log_det(factor, n) / (double)n);
}

void gfit_cholesky_draw(const double *factor, size_t n, const double *mean, gfit_rng *rng,
                        double *out) {
    for (size_t i = 0; i < n; i++) out[i] = gfit_rng_normal(rng);
    for (size_t i = n; i-- > 0;) out[i] = mean[i] + gfit_dot(factor + i * n, out, i + 1);
}
