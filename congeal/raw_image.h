/* Aligning one grey picture to a target, whatever its brightness and contrast. */
#ifndef GFIT_CONGEAL_RAW_IMAGE_H
#define GFIT_CONGEAL_RAW_IMAGE_H

#include "data/image/plane.h"

#include <glyphfit/congeal.h>

/* A picture at one level of detail. A pixel is NaN where the picture is unknown. */
typedef struct {
    gfit_plane plane;
    int block;        /* pixels of the picture to the side of one of the plane's */
    double centre[2]; /* the picture's, in the plane */
} gfit_raw_image;

/* Sets all but the pixels. */
void gfit_raw_shape(size_t width, size_t height, int block, gfit_raw_image *image);

/* Reduces a picture and blurs it slightly. The plane is the caller's to free. Fails if memory runs
 * out. */
bool gfit_raw_reduce(const gfit_picture *picture, int block, gfit_raw_image *out);

/* Samples `moving` on the target's pixels, and gives it the target's mean and variance where both
 * are known. Returns the mean squared difference, in which an unknown pixel counts as a poor match.
 */
double gfit_raw_warp(const gfit_raw_image *moving, gfit_affine sampling,
                     const gfit_raw_image *target, float *out);

typedef struct {
    const gfit_raw_image *moving, *target; /* the target has about unit variance */
    gfit_motion group;
    gfit_affine rest; /* the sampling map that the prior favours */
    float *room;      /* for as many pixels as the target has */
} gfit_raw_match;

/* log(mean squared difference) - log prior. The logarithm stands for an unknown level of noise, so
 * the prior holds unlike pictures in place and leaves copies of one picture free. */
double gfit_raw_cost(const gfit_raw_match *match, gfit_affine sampling);

/* Improves the sampling map by Gauss-Newton steps. */
gfit_affine gfit_raw_descend(const gfit_raw_match *match, gfit_affine sampling);

#endif
