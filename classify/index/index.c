#include "classify/index/index.h"

#include "base/grow.h"

#include <math.h>
#include <stdlib.h>

enum {
    CODEBOOK_SAMPLE = 32 * GFIT_CODE_SIZE, /* ample for that many components */
    /* An exemplar takes 18 kB, and saves a third of the time of each comparison with it. */
    MAX_KEPT_EXEMPLARS = 512,
};

typedef struct {
    gfit_index *index;
    const gfit_member *members;
    gfit_precoded given;
    gfit_descriptor *sample;
    size_t sample_size;
} indexing;

static void describe_sample(void *shared, size_t k, int thread) {
    (void)thread;
    const indexing *job = shared;
    const size_t example =
        gfit_balanced_sample(k, job->sample_size, job->index->class_start, job->index->class_count);
    gfit_view view;
    gfit_upright_view(job->members[example].pixels, &view);
    job->sample[k] = view.descriptor;
}

static void encode_example(void *shared, size_t i, int thread) {
    (void)thread;
    const indexing *job = shared;
    const size_t position = job->members[i].position;
    gfit_code code;
    const float *values = code.values;
    if (position < job->given.count)
        values = job->given.codes + position * GFIT_CODE_SIZE;
    else
        gfit_encode_glyph(&job->index->codebook, job->members[i].pixels, &code);
    memcpy(job->index->codes + i * GFIT_CODE_SIZE, values, sizeof code.values);
}

static void copy_example(void *shared, size_t i, int thread) {
    (void)thread;
    const indexing *job = shared;
    const size_t position = job->members[i].position;
    memcpy(job->index->glyphs + i * GFIT_GLYPH_PIXELS, job->members[i].pixels, GFIT_GLYPH_PIXELS);
    const bool known = job->given.isolation && position < job->given.count;
    job->index->isolation[i] = known ? job->given.isolation[position] : NAN;
}

static gfit_status copy_codebook(const gfit_codebook *from, gfit_codebook *to, gfit_error *error) {
    to->mean = gfit_copy_of(from->mean, sizeof(float[GFIT_DESCRIPTOR_SIZE]));
    to->basis = gfit_copy_of(from->basis, sizeof(float[GFIT_DESCRIPTOR_SIZE][GFIT_CODE_SIZE]));
    return to->mean && to->basis ? GFIT_OK : gfit_fail_memory(error);
}

static gfit_status fit_codebook(indexing *job, const gfit_context *context, gfit_error *error) {
    job->sample_size = gfit_min(CODEBOOK_SAMPLE, job->index->count);
    job->sample = aligned_alloc(_Alignof(gfit_descriptor), job->sample_size * sizeof *job->sample);
    if (!job->sample) return gfit_fail_memory(error);
    gfit_status status =
        gfit_parallel_for(context, NULL, job->sample_size, describe_sample, job, error);
    if (status == GFIT_OK)
        status = gfit_codebook_fit(job->sample, job->sample_size, &job->index->codebook, error);
    free(job->sample);
    return status;
}

gfit_status gfit_index_encode(const gfit_member *members, size_t count, gfit_precoded given,
                              const gfit_context *context, gfit_index *index, gfit_error *error) {
    *index = (gfit_index){
        .weights = gfit_default_weights,
        .count = count,
        .class_start = calloc(count + 1, sizeof *index->class_start),
        .codes = gfit_allocate_large(count * GFIT_CODE_SIZE * sizeof *index->codes),
    };
    if (!index->class_start || !index->codes) return gfit_fail_memory(error);
    for (size_t end = 0; end < count;) {
        end += gfit_class_size(members + end, count - end);
        index->class_start[++index->class_count] = end;
    }
    indexing job = {.index = index, .members = members, .given = given};
    GFIT_TRY(given.codebook ? copy_codebook(given.codebook, &index->codebook, error)
                            : fit_codebook(&job, context, error));
    return gfit_parallel_for(context, "indexing", count, encode_example, &job, error);
}

gfit_status gfit_index_extend(const gfit_member *members, size_t count, gfit_precoded given,
                              gfit_glyph_array negatives, const gfit_context *context,
                              gfit_index *index, gfit_error *error) {
    GFIT_TRY(gfit_index_encode(members, count, given, context, index, error));
    index->glyphs = gfit_allocate_large(count * GFIT_GLYPH_PIXELS);
    index->isolation = malloc(count * sizeof *index->isolation);
    if (!index->glyphs || !index->isolation) return gfit_fail_memory(error);
    indexing job = {.index = index, .members = members, .given = given};
    GFIT_TRY(gfit_parallel_for(context, NULL, count, copy_example, &job, error));
    GFIT_TRY(gfit_measure_isolation((gfit_coded_examples){index->glyphs, index->class_start,
                                                          index->class_count, &index->codebook,
                                                          index->codes},
                                    negatives, context, index->isolation, error));
    return gfit_index_prepare(index, error);
}

gfit_status gfit_index_build(const gfit_member *members, size_t count, gfit_glyph_array negatives,
                             const gfit_context *context, gfit_index *index, gfit_error *error) {
    return gfit_index_extend(members, count, (gfit_precoded){0}, negatives, context, index, error);
}

/* The least size that half of the classes do not exceed, by bisection. */
static size_t median_class_size(const gfit_index *index) {
    size_t low = 1, high = index->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        size_t within = 0;
        for (size_t c = 0; c < index->class_count; c++)
            within += gfit_index_class_size(index, c) <= middle;
        if (2 * within >= index->class_count)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

gfit_status gfit_index_prepare(gfit_index *index, gfit_error *error) {
    index->usual_size = median_class_size(index);
    index->log_excess = malloc(index->class_count * sizeof *index->log_excess);
    if (!index->log_excess) return gfit_fail_memory(error);
    for (size_t c = 0; c < index->class_count; c++)
        index->log_excess[c] =
            logf((float)gfit_index_class_size(index, c) / (float)index->usual_size);
    GFIT_TRY(gfit_code_table_fill(&index->table, index->codes, index->count, error));
    if (index->count > MAX_KEPT_EXEMPLARS) return GFIT_OK;
    index->exemplars =
        aligned_alloc(_Alignof(gfit_exemplar), index->count * sizeof *index->exemplars);
    if (!index->exemplars) return gfit_fail_memory(error);
    for (size_t i = 0; i < index->count; i++)
        gfit_exemplar_make(gfit_index_glyph(index, i), &index->exemplars[i]);
    return GFIT_OK;
}

const gfit_exemplar *gfit_index_exemplar(const gfit_index *index, size_t example,
                                         gfit_exemplar *spare) {
    if (index->exemplars) return &index->exemplars[example];
    gfit_exemplar_make(gfit_index_glyph(index, example), spare);
    return spare;
}

void gfit_index_free(gfit_index *index) {
    free(index->class_start);
    free(index->glyphs);
    free(index->codebook.mean);
    free(index->codebook.basis);
    free(index->codes);
    free(index->isolation);
    free(index->log_excess);
    gfit_code_table_free(&index->table);
    free(index->exemplars);
    *index = (gfit_index){0};
}
