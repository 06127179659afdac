#include "classify/gallery.h"

#include "classify/isolation.h"

#include <stdlib.h>

enum {
    CODEBOOK_SAMPLE = 32 * GFIT_CODE_SIZE, /* ample for that many components */
    /* An exemplar takes 18 kB, and saves a third of the time of each comparison with it. */
    MAX_KEPT_EXEMPLARS = 512,
};

typedef struct {
    gfit_gallery *gallery;
    const gfit_member *members;
    gfit_descriptor *sample;
    size_t sample_size;
} indexing;

static void describe_sample(void *shared, size_t k, int thread) {
    (void)thread;
    const indexing *job = shared;
    gfit_view view;
    gfit_upright_view(job->members[gfit_evenly(k, job->sample_size, job->gallery->count)].pixels,
                      &view);
    job->sample[k] = view.descriptor;
}

static void index_example(void *shared, size_t i, int thread) {
    (void)thread;
    const indexing *job = shared;
    gfit_code code;
    gfit_encode_glyph(&job->gallery->codebook, job->members[i].pixels, &code);
    memcpy(job->gallery->codes + i * GFIT_CODE_SIZE, code.values, sizeof code.values);
    memcpy(job->gallery->glyphs + i * GFIT_GLYPH_PIXELS, job->members[i].pixels, GFIT_GLYPH_PIXELS);
}

static gfit_status fit_codebook(indexing *job, const gfit_context *context, gfit_error *error) {
    job->sample_size = gfit_smaller(CODEBOOK_SAMPLE, job->gallery->count);
    job->sample = aligned_alloc(_Alignof(gfit_descriptor), job->sample_size * sizeof *job->sample);
    if (!job->sample) return gfit_fail_memory(error);
    gfit_status status =
        gfit_parallel_for(context, NULL, job->sample_size, describe_sample, job, error);
    if (status == GFIT_OK)
        status = gfit_codebook_fit(job->sample, job->sample_size, &job->gallery->codebook, error);
    free(job->sample);
    return status;
}

gfit_status gfit_gallery_build(const gfit_member *members, size_t count, gfit_foreigners foreigners,
                               const gfit_context *context, gfit_gallery *gallery,
                               gfit_error *error) {
    *gallery = (gfit_gallery){
        .count = count,
        .class_start = calloc(count + 1, sizeof *gallery->class_start),
        .glyphs = malloc(count * GFIT_GLYPH_PIXELS),
        .codes = malloc(count * GFIT_CODE_SIZE * sizeof *gallery->codes),
        .isolation = malloc(count * sizeof *gallery->isolation),
    };
    if (!gallery->class_start || !gallery->glyphs || !gallery->codes || !gallery->isolation)
        return gfit_fail_memory(error);
    for (size_t end = 0; end < count;) {
        end += gfit_class_size(members + end, count - end);
        gallery->class_start[++gallery->class_count] = end;
    }
    indexing job = {.gallery = gallery, .members = members};
    GFIT_TRY(fit_codebook(&job, context, error));
    GFIT_TRY(gfit_parallel_for(context, "indexing", count, index_example, &job, error));
    GFIT_TRY(gfit_measure_isolation(gallery, foreigners, context, error));
    return gfit_gallery_prepare(gallery, error);
}

gfit_status gfit_gallery_prepare(gfit_gallery *gallery, gfit_error *error) {
    gallery->half_norms = malloc(gallery->count * sizeof *gallery->half_norms);
    if (!gallery->half_norms) return gfit_fail_memory(error);
    for (size_t i = 0; i < gallery->count; i++) {
        const float *code = gfit_gallery_code(gallery, i);
        gallery->half_norms[i] = gfit_code_product(code, code) / 2;
    }
    if (gallery->count > MAX_KEPT_EXEMPLARS) return GFIT_OK;
    gallery->exemplars =
        aligned_alloc(_Alignof(gfit_exemplar), gallery->count * sizeof *gallery->exemplars);
    if (!gallery->exemplars) return gfit_fail_memory(error);
    for (size_t i = 0; i < gallery->count; i++)
        gfit_exemplar_make(gfit_gallery_glyph(gallery, i), &gallery->exemplars[i]);
    return GFIT_OK;
}

const gfit_exemplar *gfit_gallery_exemplar(const gfit_gallery *gallery, size_t example,
                                           gfit_exemplar *spare) {
    if (gallery->exemplars) return &gallery->exemplars[example];
    gfit_exemplar_make(gfit_gallery_glyph(gallery, example), spare);
    return spare;
}

void gfit_gallery_free(gfit_gallery *gallery) {
    free(gallery->class_start);
    free(gallery->glyphs);
    free(gallery->codebook.mean);
    free(gallery->codebook.basis);
    free(gallery->codes);
    free(gallery->isolation);
    free(gallery->half_norms);
    free(gallery->exemplars);
    *gallery = (gfit_gallery){0};
}
