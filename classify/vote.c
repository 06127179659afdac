#include "classify/vote.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

/* k(a, b) = exp(-|a - b|^2 / (WIDTH d)), where d is the glyph's mean distance from its shortlist.
 * So wide a kernel is nearly linear. RIDGE is the noise variance beside k(a, a) = 1. */
#define WIDTH 8.0
#define RIDGE 0.07

enum { MOST = GFIT_SHORTLIST, CODE = GFIT_CODE_SIZE };

/* Kriging with an unknown mean: w = u + v (1 - sum u) / sum v, where K u = k and K v = 1. */
void gfit_vote(const gfit_gallery *gallery, const gfit_query *query, double weights[MOST]) {
    const int count = (int)query->shortlisted;
    const float *own = query->codes[query->shortlist[0].view].values;
    float offsets[MOST][CODE] = {{0}}, products[MOST][MOST];
    for (int i = 0; i < count; i++) {
        const float *code = gfit_gallery_code(gallery, query->shortlist[i].example);
        for (int k = 0; k < CODE; k++) offsets[i][k] = code[k] - own[k];
    }
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, count, count, CODE, 1, offsets[0], CODE,
                offsets[0], CODE, 0, products[0], MOST);
    float mean_distance = GFIT_DISTANCE_FLOOR;
    for (int i = 0; i < count; i++) mean_distance += products[i][i] / (float)count;
    const float rate = (float)(-1 / (WIDTH * mean_distance));

    double kernel[MOST][MOST], sides[2][MOST];
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++)
            kernel[i][j] = expf(rate * (products[i][i] + products[j][j] - 2 * products[i][j]));
        kernel[i][i] = 1 + RIDGE;
        sides[0][i] = expf(rate * products[i][i]);
        sides[1][i] = 1;
    }
    /* The ridge keeps the matrix positive definite, so this cannot fail. */
    LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'U', count, 2, kernel[0], MOST, sides[0], MOST);
    double sums[2] = {0};
    for (int i = 0; i < count; i++) {
        sums[0] += sides[0][i];
        sums[1] += sides[1][i];
    }
    for (int i = 0; i < count; i++)
        weights[i] = sides[0][i] + sides[1][i] * (1 - sums[0]) / sums[1];
}
