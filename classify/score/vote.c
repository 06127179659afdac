#include "classify/score/vote.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

/* k(a, b) = exp(-|a - b|^2 / (WIDTH d)), where d is the glyph's mean distance from its shortlist.
 * So wide a kernel is nearly linear. RIDGE is the noise variance beside k(a, a) = 1. */
#define WIDTH 8.0
#define RIDGE 0.07

enum { MOST = GFIT_SHORTLIST, CODE = GFIT_CODE_SIZE };

/* Views all round differ too much for one to stand for another. So a neighbour that was found in
 * another is turned, and a 9 upside down then votes beside the 6s that it resembles. */
static const float *code_in_view(const gfit_index *index, gfit_neighbour neighbour, uint32_t view,
                                 gfit_code *spare) {
    const gfit_weights *w = &index->weights;
    if (!gfit_views_all_round(w) || neighbour.view == view)
        return gfit_index_code(index, neighbour.example);
    gfit_subject subject;
    gfit_view turned;
    gfit_subject_make(gfit_index_glyph(index, neighbour.example), &subject);
    gfit_view_make(&subject, gfit_view_tilt(w, view) - gfit_view_tilt(w, neighbour.view), &turned);
    gfit_encode(&index->codebook, &turned.descriptor, spare);
    return spare->values;
}

/* Kriging with an unknown mean: w = u + v (1 - sum u) / sum v, where K u = k and K v = 1. */
void gfit_vote(const gfit_index *index, const gfit_query *query, double weights[MOST]) {
    const int count = (int)query->shortlisted;
    const uint32_t view = query->shortlist[0].view;
    const float *own = query->codes[view].values;
    float offsets[MOST][CODE] = {{0}}, products[MOST][MOST];
    for (int i = 0; i < count; i++) {
        gfit_code spare;
        const float *code = code_in_view(index, query->shortlist[i], view, &spare);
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
