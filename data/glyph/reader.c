#include "data/glyph/reader.h"

#include "base/grow.h"
#include "data/glyph/glyphs.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PICTURE_THREADS = 8, /* each holds a whole decoded photo */
    PICTURE_STRIDE = 8 * MAX_PICTURE_THREADS,
    ARRAY_STRIDE = 4096,
};

typedef struct {
    gfit_reader *reader;
    gfit_glyphs *glyphs;
    size_t first_image, first_position;
    bool transpose;
    char **problems, **notes; /* one an image, or null */
    atomic_bool out_of_memory;
} framing;

size_t gfit_reader_stride(const gfit_reader *reader) {
    return reader->of_pictures ? PICTURE_STRIDE : ARRAY_STRIDE;
}

gfit_status gfit_image_copy(const uint8_t *pixels, size_t width, size_t height, gfit_image *out,
                            gfit_error *error) {
    *out = (gfit_image){width, height, gfit_copy_of(pixels, width * height)};
    return out->pixels ? GFIT_OK : gfit_fail_memory(error);
}

static gfit_status transpose_both(gfit_raster *input, gfit_image *ink) {
    gfit_raster_transpose(input);
    if (!ink->pixels) return GFIT_OK;
    gfit_raster view = gfit_raster_of_image(ink);
    gfit_raster_transpose(&view);
    uint8_t *turned = gfit_raster_pack(&view);
    free(ink->pixels);
    *ink = (gfit_image){ink->height, ink->width, turned};
    return turned ? GFIT_OK : GFIT_NO_MEMORY;
}

static void frame_one(void *shared, size_t item, int thread) {
    (void)thread;
    framing *job = shared;
    if (item == 0 && job->reader->read_ahead) job->reader->read_ahead(job->reader);
    gfit_raster input = {0};
    gfit_image ink = {0};
    gfit_error problem;
    problem.message[0] = '\0';
    gfit_status status =
        job->reader->ink(job->reader, job->first_image + item, &input,
                         gfit_glyphs_want_ink(job->glyphs) ? &ink : NULL, &problem);
    if (status == GFIT_OK && job->transpose) status = transpose_both(&input, &ink);
    if (status == GFIT_OK &&
        !gfit_glyphs_offer_input(job->glyphs, job->first_position + item, &input))
        status = GFIT_NO_MEMORY;
    free(input.storage);
    if (status == GFIT_OK) {
        if (!gfit_glyphs_frame(job->glyphs, job->first_position + item, ink))
            atomic_store(&job->out_of_memory, true);
        if (problem.message[0]) job->notes[item] = strdup(problem.message);
        return;
    }
    free(ink.pixels);
    if (status != GFIT_NO_MEMORY) job->problems[item] = strdup(problem.message);
    if (!job->problems[item]) atomic_store(&job->out_of_memory, true);
}

gfit_status gfit_reader_frame(gfit_reader *reader, size_t first, size_t count, bool transpose,
                              const gfit_context *context, gfit_glyphs *glyphs, gfit_error *error) {
    framing job = {.reader = reader,
                   .glyphs = glyphs,
                   .first_image = first,
                   .first_position = gfit_glyphs_count(glyphs) - count,
                   .transpose = transpose,
                   .problems = calloc(2 * count, sizeof(char *))};
    if (!job.problems) return gfit_fail_memory(error);
    job.notes = job.problems + count;
    gfit_context workers = *context;
    if (reader->of_pictures && workers.threads > MAX_PICTURE_THREADS)
        workers.threads = MAX_PICTURE_THREADS;

    gfit_status status = gfit_parallel_for(&workers, NULL, count, frame_one, &job, error);
    if (atomic_load(&job.out_of_memory)) status = gfit_fail_memory(error);
    for (size_t item = 0; item < count; item++) {
        if (status == GFIT_OK && job.problems[item])
            status = gfit_glyphs_mark_unreadable(glyphs, job.first_position + item,
                                                 job.problems[item], error);
        if (job.notes[item])
            gfit_note(context, "%s: %s", gfit_glyphs_at(glyphs, job.first_position + item)->input,
                      job.notes[item]);
        free(job.problems[item]);
        free(job.notes[item]);
    }
    free(job.problems);
    return status;
}
