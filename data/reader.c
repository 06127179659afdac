#include "data/reader.h"

#include "data/glyphs.h"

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
    char **problems; /* one an image; null if it was read */
    atomic_bool out_of_memory;
} framing;

size_t gfit_reader_stride(const gfit_reader *reader) {
    return reader->of_pictures ? PICTURE_STRIDE : ARRAY_STRIDE;
}

gfit_status gfit_image_copy(const uint8_t *pixels, size_t width, size_t height, gfit_image *out,
                            gfit_error *error) {
    *out = (gfit_image){width, height, malloc(width * height)};
    if (!out->pixels) return gfit_fail_memory(error);
    memcpy(out->pixels, pixels, width * height);
    return GFIT_OK;
}

static gfit_status transpose_image(gfit_image *image) {
    const gfit_image turned = {image->height, image->width, malloc(image->width * image->height)};
    if (!turned.pixels) return GFIT_NO_MEMORY;
    for (size_t y = 0; y < turned.height; y++)
        for (size_t x = 0; x < turned.width; x++)
            turned.pixels[y * turned.width + x] = image->pixels[x * image->width + y];
    free(image->pixels);
    *image = turned;
    return GFIT_OK;
}

static void frame_one(void *shared, size_t item, int thread) {
    (void)thread;
    framing *job = shared;
    if (item == 0 && job->reader->read_ahead) job->reader->read_ahead(job->reader);
    gfit_image ink = {0};
    gfit_error problem;
    gfit_status status = job->reader->ink(job->reader, job->first_image + item, &ink, &problem);
    if (status == GFIT_OK && job->transpose) status = transpose_image(&ink);
    if (status == GFIT_OK) {
        gfit_glyphs_frame(job->glyphs, job->first_position + item, ink);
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
                   .problems = calloc(count, sizeof(char *))};
    if (!job.problems) return gfit_fail_memory(error);
    gfit_context workers = *context;
    if (reader->of_pictures && workers.threads > MAX_PICTURE_THREADS)
        workers.threads = MAX_PICTURE_THREADS;

    gfit_status status = gfit_parallel_for(&workers, NULL, count, frame_one, &job, error);
    if (atomic_load(&job.out_of_memory)) status = gfit_fail_memory(error);
    for (size_t item = 0; item < count; item++) {
        if (status == GFIT_OK && job.problems[item])
            status = gfit_glyphs_mark_unreadable(glyphs, job.first_position + item,
                                                 job.problems[item], error);
        free(job.problems[item]);
    }
    free(job.problems);
    return status;
}
