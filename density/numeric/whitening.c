#include "density/numeric/whitening.h"

#include "density/numeric/limits.h"

#include <lapacke.h>
#include <math.h>
#include <stdlib.h>

/* Replaces a symmetric matrix by its eigenvectors, one a row, from the largest eigenvalue down. */
static bool decompose(double *matrix, size_t width, double *eigenvalues) {
    enum { WORK_SIZE = 3 * GFIT_MAX_WIDTH };
    double work[WORK_SIZE];
    for (size_t k = 0; k < width * width; k++) {
        if (!isfinite(matrix[k])) return false;
        matrix[k] = -matrix[k]; /* LAPACK sorts upward */
    }
    const lapack_int n = (lapack_int)width;
    if (LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'V', 'L', n, matrix, n, eigenvalues, work, WORK_SIZE))
        return false;
    for (size_t k = 0; k < width; k++) eigenvalues[k] = -eigenvalues[k];
    return true;
}

gfit_status gfit_whitening_of(const double *covariance, size_t width, gfit_whitening *whitening,
                              gfit_error *error) {
    *whitening = (gfit_whitening){.width = width,
                                  .map = calloc(width * width, sizeof(double)),
                                  .axes = calloc(width * width, sizeof(double))};
    if (!whitening->map || !whitening->axes) return gfit_fail_memory(error);
    double scale[GFIT_MAX_WIDTH], variances[GFIT_MAX_WIDTH], *axes = whitening->axes;
    for (size_t i = 0; i < width; i++) {
        const double variance = covariance[i * width + i];
        scale[i] = variance >= GFIT_MIN_VARIANCE ? sqrt(variance) : 1;
    }
    for (size_t i = 0; i < width; i++)
        for (size_t j = 0; j < width; j++)
            axes[i * width + j] = covariance[i * width + j] / (scale[i] * scale[j]);
    if (!decompose(axes, width, variances))
        return gfit_fail(error, GFIT_BAD_INPUT, "the samples' covariance cannot be decomposed");

    for (size_t k = 0; k < width; k++) {
        if (variances[k] > GFIT_FLAT_VARIANCE) whitening->rank++;
        const double deviation = sqrt(fmax(variances[k], GFIT_FLAT_VARIANCE));
        for (size_t j = 0; j < width; j++) {
            whitening->map[k * width + j] = axes[k * width + j] / (scale[j] * deviation);
            axes[k * width + j] *= scale[j] * deviation;
        }
    }
    return GFIT_OK;
}

void gfit_whitening_free(gfit_whitening *whitening) {
    free(whitening->map);
    free(whitening->axes);
}

void gfit_whitening_bandwidth(const gfit_whitening *whitening, double h, double *bandwidth) {
    const size_t width = whitening->width;
    for (size_t i = 0; i < width; i++)
        for (size_t j = 0; j < width; j++) {
            double sum = 0;
            for (size_t k = 0; k < width; k++) {
                const double *axis = whitening->axes + k * width;
                sum += (k < whitening->rank ? h : 1) * (axis[i] * axis[j]);
            }
            bandwidth[i * width + j] = sum;
        }
}

void gfit_note_flat_directions(const gfit_context *context, size_t rank, size_t width) {
    if (rank == width) return;
    gfit_note(context,
              "the samples do not vary in %zu of their %zu directions, where the bandwidth is at "
              "its floor",
              width - rank, width);
}
