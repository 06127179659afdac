#include "classify/model/moments.h"

#include "density/numeric/dense.h"

#include <math.h>
#include <string.h>

enum { N = GFIT_COORDINATES, LINEAR = 4 };

/* The broad covariance is diagonal, and counts as this many transforms. A shift is in pixels. */
#define PRIOR_COUNT  4.0
#define LINEAR_PRIOR (0.15 * 0.15)
#define SHIFT_PRIOR  (0.8 * 0.8)

/* Moments keep this many significant bits, so that they compress. Rounding then changes no
 * eigenvalue of the correlations by more than the share that is added to the variances. */
#define KEPT_BITS   8
#define ADDED_SHARE (2.0 * N / (1 << KEPT_BITS))

static float rounded(double value) {
    int exponent;
    const double fraction = frexp(value, &exponent);
    return (float)ldexp(rint(ldexp(fraction, KEPT_BITS)), exponent - KEPT_BITS);
}

/* A matrix with no real logarithm is about a half turn. */
static void coordinates_of(gfit_affine transform, double x[N]) {
    gfit_mat2 log = {{{0, -M_PI}, {M_PI, 0}}};
    gfit_mat2_log(gfit_affine_linear(transform), &log);
    gfit_mat2_write(log, x);
    memcpy(x + LINEAR, transform.t, sizeof transform.t);
}

gfit_transform_moments gfit_moments_of(const gfit_affine *transforms, size_t count) {
    double mean[N] = {0}, squares[N][N] = {{0}};
    for (size_t k = 0; k < count; k++) {
        double x[N];
        coordinates_of(transforms[k], x);
        for (int i = 0; i < N; i++) {
            mean[i] += x[i] / (double)count;
            for (int j = 0; j <= i; j++) squares[i][j] += x[i] * x[j];
        }
    }
    gfit_transform_moments moments = {.count = (float)count};
    for (int i = 0, at = 0; i < N; i++) {
        moments.mean[i] = rounded(mean[i]);
        for (int j = 0; j <= i; j++)
            moments.covariance[at++] = rounded(squares[i][j] / (double)count - mean[i] * mean[j]);
    }
    return moments;
}

/* To first order, composing two maps adds their coordinates. Nothing is rounded here, or the errors
 * of many poolings would add up. */
void gfit_moments_pool(gfit_transform_moments *moments, gfit_transform_moments other,
                       gfit_affine then) {
    moments->count += other.count;
    const double share = other.count / moments->count;
    double gap[N];
    coordinates_of(then, gap);
    for (int i = 0, at = 0; i < N; i++) {
        gap[i] += other.mean[i] - moments->mean[i];
        moments->mean[i] += (float)(share * gap[i]);
        for (int j = 0; j <= i; j++, at++)
            moments->covariance[at] +=
                (float)(share * (other.covariance[at] - moments->covariance[at] +
                                 (1 - share) * gap[i] * gap[j]));
    }
}

bool gfit_transform_gaussian_make(const gfit_transform_moments *moments,
                                  gfit_transform_gaussian *gaussian) {
    if (moments->count < 1 || moments->count > (float)UINT32_MAX) return false;
    const double share = moments->count / (moments->count + PRIOR_COUNT);
    double *a = gaussian->factor;
    for (int i = 0, at = 0; i < N; i++) {
        gaussian->mean[i] = moments->mean[i];
        for (int j = 0; j <= i; j++)
            a[i * N + j] = a[j * N + i] = share * moments->covariance[at++];
        a[i * N + i] *= 1 + ADDED_SHARE;
        a[i * N + i] += (1 - share) * (i < LINEAR ? LINEAR_PRIOR : SHIFT_PRIOR);
    }
    if (!gfit_cholesky(a, N)) return false;
    gaussian->log_peaks[0] = gaussian->log_peaks[1] = 0;
    for (int i = 0; i < N; i++)
        gaussian->log_peaks[i >= LINEAR] -= log(sqrt(2 * M_PI) * a[i * N + i]);
    return true;
}

/* The factor is triangular, so each whitened coordinate is given those before it. */
gfit_transform_terms gfit_transform_gaussian_score(const gfit_transform_gaussian *gaussian,
                                                   gfit_affine transform) {
    double x[N];
    coordinates_of(transform, x);
    for (int i = 0; i < N; i++) x[i] -= gaussian->mean[i];
    gfit_cholesky_whiten(gaussian->factor, N, x);
    return (gfit_transform_terms){gaussian->log_peaks[0] - gfit_dot(x, x, LINEAR) / 2,
                                  gaussian->log_peaks[1] -
                                      gfit_dot(x + LINEAR, x + LINEAR, N - LINEAR) / 2};
}

gfit_mat2 gfit_transform_gaussian_draw(const gfit_transform_gaussian *gaussian, gfit_rng *rng) {
    double x[N];
    gfit_cholesky_draw(gaussian->factor, N, gaussian->mean, rng, x);
    return gfit_mat2_exp(gfit_mat2_read(x));
}
