#include "classify/features/codebook.h"

#include "base/error.h"
#include "base/random.h"
#include "classify/features/compare.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>

enum { SIZE = GFIT_DESCRIPTOR_SIZE, CODE = GFIT_CODE_SIZE };

/* Only the span of the components matters, and this many rounds leave under a hundredth of the
 * variance between it and the best one. */
enum { POWER_ROUNDS = 3 };

static void centre(gfit_descriptor *descriptors, size_t count, float *mean) {
    memset(mean, 0, SIZE * sizeof *mean);
    for (size_t k = 0; k < count; k++)
        for (int i = 0; i < SIZE; i++) mean[i] += descriptors[k].values[i] / (float)count;
    for (size_t k = 0; k < count; k++)
        for (int i = 0; i < SIZE; i++) descriptors[k].values[i] -= mean[i];
}

/* Householder's method gives orthonormal columns even when they span too few dimensions. */
static bool orthonormalise(float *basis) {
    float reflectors[CODE];
    return LAPACKE_sgeqrf(LAPACK_ROW_MAJOR, SIZE, CODE, basis, CODE, reflectors) == 0 &&
           LAPACKE_sorgqr(LAPACK_ROW_MAJOR, SIZE, CODE, CODE, basis, CODE, reflectors) == 0;
}

/* Subspace iteration, B <- orth(X'X B), from a random start. */
gfit_status gfit_codebook_fit(gfit_descriptor *descriptors, size_t count, gfit_codebook *codebook,
                              gfit_error *error) {
    codebook->mean = malloc(SIZE * sizeof *codebook->mean);
    codebook->basis = malloc(SIZE * CODE * sizeof *codebook->basis);
    if (!codebook->mean || !codebook->basis) return gfit_fail_memory(error);
    float *scores = malloc(count * CODE * sizeof *scores), *basis = codebook->basis;
    if (!scores) return gfit_fail_memory(error);
    centre(descriptors, count, codebook->mean);
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < count * CODE; i++) scores[i] = (float)gfit_rng_uniform(&rng) - 0.5F;
    const float *data = descriptors->values;
    bool solved = true;
    for (int round = 0; round < POWER_ROUNDS && solved; round++) {
        if (round > 0)
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, CODE, SIZE, 1, data,
                        SIZE, basis, CODE, 0, scores, CODE);
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, SIZE, CODE, (int)count, 1, data, SIZE,
                    scores, CODE, 0, basis, CODE);
        solved = orthonormalise(basis);
    }
    free(scores);
    return solved ? GFIT_OK : gfit_fail_memory(error); /* LAPACKE's only failure here */
}

void gfit_encode(const gfit_codebook *codebook, const gfit_descriptor *descriptor,
                 gfit_code *code) {
    float *values = code->values;
    const float squares =
        gfit_best_classify_kernels()->project(descriptor, codebook->mean, codebook->basis, values);
    const float left_out = squares - gfit_code_product(values, values);
    for (int i = 0; i < CODE; i++) {
        const float above = values[i] > -1 ? values[i] : -1, within = above < 1 ? above : 1;
        values[i] = (float)(int)(GFIT_CODE_SCALE * within + copysignf(0.5F, within));
    }
    code->norm =
        gfit_code_product(values, values) + fmaxf(left_out, 0) * GFIT_CODE_SCALE * GFIT_CODE_SCALE;
}

void gfit_encode_glyph(const gfit_codebook *codebook, const uint8_t *glyph, gfit_code *code) {
    gfit_view view;
    gfit_upright_view(glyph, &view);
    gfit_encode(codebook, &view.descriptor, code);
}

float gfit_code_product(const float *a, const float *b) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < CODE; i++) sum += a[i] * b[i];
    return sum;
}

float gfit_code_distance(const float *a, const float *b) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < CODE; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}
