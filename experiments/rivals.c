#include "experiments/rivals.h"

#include "base/arithmetic.h"
#include "base/context.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

const char *const gfit_rival_names[GFIT_RIVALS] = {"glyphfit", "nearest-pixels"};

gfit_status gfit_rivals_train(const gfit_image_set *train, size_t per_class,
                              const gfit_context *context, gfit_rivals *rivals, gfit_error *error) {
    *rivals = (gfit_rivals){0};
    GFIT_TRY(gfit_image_set_sample(train, 0, per_class, gfit_rng_stream(context->seed, 0),
                                   &rivals->examples, error));
    gfit_glyphs *glyphs;
    gfit_status status = gfit_image_set_frame(&rivals->examples, context, &glyphs, error);
    if (status == GFIT_OK) status = gfit_train(glyphs, NULL, context, &rivals->model, error);
    gfit_glyphs_free(glyphs);
    return status;
}

void gfit_rivals_free(gfit_rivals *rivals) {
    gfit_image_set_free(&rivals->examples);
    gfit_model_free(rivals->model);
}

static gfit_status judge_by_model(const gfit_model *model, const gfit_image_set *images,
                                  const gfit_context *context, gfit_verdict *verdicts,
                                  gfit_error *error) {
    gfit_glyphs *glyphs;
    gfit_status status = gfit_image_set_frame(images, context, &glyphs, error);
    gfit_match *best = calloc(images->count, sizeof *best);
    double *familiarities = calloc(images->count, sizeof *familiarities);
    if (!best || !familiarities) status = gfit_fail_memory(error);
    if (status == GFIT_OK)
        status = gfit_recognise(model, glyphs, NULL, context, best, familiarities, error);
    for (size_t i = 0; status == GFIT_OK && i < images->count; i++)
        verdicts[i] =
            best[i].class_index == GFIT_NONE
                ? (gfit_verdict){NULL, -INFINITY}
                : (gfit_verdict){gfit_model_label(model, best[i].class_index), familiarities[i]};
    gfit_glyphs_free(glyphs);
    free(best);
    free(familiarities);
    return status;
}

/* Images as rows of floats, and their squared norms. */
typedef struct {
    float *rows, *norms;
} vectors;

static bool make_vectors(const gfit_image_set *set, vectors *out) {
    const size_t area = set->width * set->height;
    *out = (vectors){calloc(set->count * area, sizeof(float)), calloc(set->count, sizeof(float))};
    if (!out->rows || !out->norms) return false;
    for (size_t i = 0; i < set->count; i++) {
        float *row = out->rows + i * area;
        for (size_t k = 0; k < area; k++) row[k] = set->pixels[i * area + k];
        out->norms[i] = cblas_sdot((int)area, row, 1, row, 1);
    }
    return true;
}

enum { BLOCK = 128 };

typedef struct {
    const gfit_image_set *examples, *images;
    vectors known, asked;
    gfit_verdict *verdicts;
} pixel_search;

/* -|a - b|^2 = 2 a.b - |a|^2 - |b|^2, for a block of images against each block of examples. */
static void search_block(void *shared, size_t block, int thread) {
    (void)thread;
    const pixel_search *job = shared;
    const size_t area = job->images->width * job->images->height;
    const size_t first = block * BLOCK, rows = gfit_min(BLOCK, job->images->count - first);
    gfit_verdict *verdicts = job->verdicts + first;
    for (size_t i = 0; i < rows; i++) verdicts[i] = (gfit_verdict){NULL, -INFINITY};
    for (size_t start = 0; start < job->examples->count; start += BLOCK) {
        const size_t columns = gfit_min(BLOCK, job->examples->count - start);
        float products[BLOCK][BLOCK];
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, (int)columns, (int)area, 2,
                    job->asked.rows + first * area, (int)area, job->known.rows + start * area,
                    (int)area, 0, products[0], BLOCK);
        for (size_t i = 0; i < rows; i++)
            for (size_t k = 0; k < columns; k++) {
                const float nearness =
                    products[i][k] - job->asked.norms[first + i] - job->known.norms[start + k];
                if (nearness > verdicts[i].familiarity)
                    verdicts[i] = (gfit_verdict){job->examples->labels[start + k], nearness};
            }
    }
}

static gfit_status judge_by_pixels(const gfit_image_set *examples, const gfit_image_set *images,
                                   const gfit_context *context, gfit_verdict *verdicts,
                                   gfit_error *error) {
    if (images->width != examples->width || images->height != examples->height)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "the training images are %zux%zu and the test images %zux%zu; comparing "
                         "pixels takes images of one size",
                         examples->width, examples->height, images->width, images->height);
    pixel_search job = {.examples = examples, .images = images, .verdicts = verdicts};
    const gfit_status status =
        make_vectors(examples, &job.known) && make_vectors(images, &job.asked)
            ? gfit_parallel_for(context, NULL, (images->count + BLOCK - 1) / BLOCK, search_block,
                                &job, error)
            : gfit_fail_memory(error);
    free(job.known.rows);
    free(job.known.norms);
    free(job.asked.rows);
    free(job.asked.norms);
    return status;
}

gfit_status gfit_rivals_judge(const gfit_rivals *rivals, int which, const gfit_image_set *images,
                              const gfit_context *context, gfit_verdict *verdicts,
                              gfit_error *error) {
    return which == GFIT_OURS
               ? judge_by_model(rivals->model, images, context, verdicts, error)
               : judge_by_pixels(&rivals->examples, images, context, verdicts, error);
}
