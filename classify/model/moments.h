/* The mean and covariance of some transforms, and the Gaussian that they give. A transform's six
 * coordinates are the logarithm of its linear part, in row order, and then its shift. */
#ifndef GFIT_CLASSIFY_MODEL_MOMENTS_H
#define GFIT_CLASSIFY_MODEL_MOMENTS_H

#include "base/random.h"
#include "congeal/affine.h"

enum { GFIT_COORDINATES = 6 };

/* As a model file holds them. */
typedef struct {
    float count;
    float mean[GFIT_COORDINATES];
    float covariance[GFIT_COORDINATES * (GFIT_COORDINATES + 1) / 2]; /* lower triangle, by rows */
} gfit_transform_moments;

/* `count` is at least 1. */
gfit_transform_moments gfit_moments_of(const gfit_affine *transforms, size_t count);

/* Adds the transforms of `other`, each followed by the small map `then`. */
void gfit_moments_pool(gfit_transform_moments *moments, gfit_transform_moments other,
                       gfit_affine then);

typedef struct {
    double mean[GFIT_COORDINATES];
    double factor[GFIT_COORDINATES * GFIT_COORDINATES]; /* Cholesky's, of the covariance */
    double log_peaks[2];                                /* of the two parts below */
} gfit_transform_gaussian;

/* The covariance is shrunk toward a broad one. Returns false if the moments are impossible. */
bool gfit_transform_gaussian_make(const gfit_transform_moments *moments,
                                  gfit_transform_gaussian *gaussian);

/* log p(linear part), and log p(shift | linear part). Both are finite. */
typedef struct {
    double linear, shift;
} gfit_transform_terms;

gfit_transform_terms gfit_transform_gaussian_score(const gfit_transform_gaussian *gaussian,
                                                   gfit_affine transform);

/* Draws a linear part. */
gfit_mat2 gfit_transform_gaussian_draw(const gfit_transform_gaussian *gaussian, gfit_rng *rng);

#endif
