/* Short codes for descriptors: their leading principal components, as whole numbers.
 *
 * Sums of products of such codes are exact in single precision. A matrix product of them is
 * therefore the same in whatever order BLAS adds, and wherever in a batch a glyph comes. */
#ifndef GFIT_CLASSIFY_FEATURES_CODEBOOK_H
#define GFIT_CLASSIFY_FEATURES_CODEBOOK_H

#include "classify/features/kernels.h"

/* A unit of a code is 1 / GFIT_CODE_SCALE of a descriptor's norm. */
#define GFIT_CODE_SCALE 127.0F
/* Added to a squared distance between codes. It is about what rounding leaves between two copies of
 * one glyph, and keeps ratios and logarithms finite. */
#define GFIT_DISTANCE_FLOOR 16.0F

typedef struct {
    float *mean; /* of the descriptors */
    /* GFIT_DESCRIPTOR_SIZE rows of GFIT_CODE_SIZE. The columns are orthonormal, unless a metric has
     * stretched them: what a code leaves out is then right only on average. */
    float *basis;
} gfit_codebook;

typedef struct {
    float values[GFIT_CODE_SIZE];
    float norm; /* squared, and counting what the basis leaves out */
} gfit_code;

/* `count` is at least 1. The descriptors are left centred. Free the codebook's arrays, even after a
 * failure. */
gfit_status gfit_codebook_fit(gfit_descriptor *descriptors, size_t count, gfit_codebook *codebook,
                              gfit_error *error);

void gfit_encode(const gfit_codebook *codebook, const gfit_descriptor *descriptor, gfit_code *code);
/* The code of a glyph's upright view. */
void gfit_encode_glyph(const gfit_codebook *codebook, const uint8_t *glyph, gfit_code *code);

/* The sum of products of two codes' values. */
float gfit_code_product(const float *a, const float *b);
/* The sum of the squares of their differences. */
float gfit_code_distance(const float *a, const float *b);

#endif
