/* With d the difference between an example's code and that of its nearest classmate,
 *
 *     S = sum d d' + SHRINKAGE (sum d'd / size) I = L L'
 *
 * and a code x becomes g inv(L) x. The gain g keeps the codes' mean squared norm, so that distances
 * keep their scale. */
#include "classify/builtin/metric.h"

#include "classify/index/search.h"

#include <cblas.h>
#include <lapacke.h>
#include <stdlib.h>

#define SHRINKAGE 0.7F

enum { CODE = GFIT_CODE_SIZE, PROBES = 64 * CODE };

typedef struct {
    gfit_member probes[PROBES]; /* whose positions are their classes */
    float differences[PROBES][CODE];
    float factor[CODE][CODE]; /* S, then L */
    gfit_index *index;
} fitting;

/* The search leaves out the probe itself. */
static void find_difference(void *shared, size_t item, const gfit_query *query, int thread) {
    (void)thread;
    fitting *job = shared;
    const gfit_neighbour nearest = query->nearest_of_class[job->probes[item].position];
    const float *code = gfit_index_code(job->index, nearest.example);
    for (int k = 0; k < CODE; k++)
        job->differences[item][k] = query->codes[nearest.view].values[k] - code[k];
}

static gfit_status factor_scatter(fitting *job, const gfit_context *context, gfit_error *error) {
    const gfit_index *index = job->index;
    for (size_t i = 0, c = 0; i < PROBES; i++) {
        const size_t example = gfit_evenly(i, PROBES, index->count);
        while (index->class_start[c + 1] <= example) c++;
        job->probes[i] = (gfit_member){gfit_index_glyph(index, example), NULL, c};
    }
    const gfit_search search = {.index = index,
                                .glyphs = job->probes,
                                .count = PROBES,
                                .visit = find_difference,
                                .shared = job};
    GFIT_TRY(gfit_search_run(&search, context, error));
    cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, CODE, PROBES, 1, job->differences[0], CODE,
                0, job->factor[0], CODE);
    const float trace = cblas_sasum(CODE, job->factor[0], CODE + 1);
    for (int k = 0; k < CODE; k++) job->factor[k][k] += SHRINKAGE * trace / CODE;
    if (LAPACKE_spotrf(LAPACK_ROW_MAJOR, 'L', CODE, job->factor[0], CODE) == 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "the examples of each class are all alike");
}

/* Each row x becomes gain inv(L) x. */
static void whiten(const fitting *job, float gain, float *rows, size_t count) {
    cblas_strsm(CblasRowMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, (int)count, CODE,
                gain, job->factor[0], CODE, rows, CODE);
}

static void encode_example(void *shared, size_t i, int thread) {
    (void)thread;
    gfit_index *index = shared;
    gfit_code code;
    gfit_encode_glyph(&index->codebook, gfit_index_glyph(index, i), &code);
    memcpy(index->codes + i * CODE, code.values, sizeof code.values);
}

gfit_status gfit_fit_metric(gfit_index *index, const gfit_context *context, gfit_error *error) {
    fitting *job = calloc(1, sizeof *job);
    if (!job) return gfit_fail_memory(error);
    job->index = index;
    const gfit_status status = factor_scatter(job, context, error);
    if (status == GFIT_OK) {
        const int values = (int)(index->count * CODE);
        const float before = cblas_snrm2(values, index->codes, 1);
        whiten(job, 1, index->codes, index->count);
        const float gain = before / cblas_snrm2(values, index->codes, 1);
        whiten(job, gain, index->codebook.basis, GFIT_DESCRIPTOR_SIZE);
    }
    free(job);
    GFIT_TRY(status);
    GFIT_TRY(gfit_parallel_for(context, NULL, index->count, encode_example, index, error));
    return gfit_code_table_fill(&index->table, index->codes, index->count, error);
}
