/* Usage: make-builtin SAMPLES STYLES MODEL HEADER
 *
 * Run by the build: trains the built-in model on the sample digits and the drawn styles, and writes
 * a header that tells load.c where the model's file is. */
#include "classify/builtin/metric.h"
#include "classify/builtin/styles.h"
#include "classify/score/calibration.h"

#include <cblas.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { DIGITS = 10, SAMPLE_SIDE = 20, SAMPLES_A_DIGIT = 500 };

/* A drawing this familiar as another digit has strayed too far from its style. */
static const double stray_familiarity = 0.3;

typedef struct {
    gfit_styles styles;
    gfit_glyphs *examples, *scratch;
    gfit_model *of_samples, *model;
} making;

static size_t digit_of(const gfit_glyph *glyph) {
    return (size_t)(glyph->label[0] - '0');
}

static gfit_status add_samples(making *job, const char *path, gfit_error *error) {
    const gfit_source_options options = {
        .size = sizeof options, .cell_width = SAMPLE_SIDE, .cell_height = SAMPLE_SIDE};
    gfit_source *source;
    GFIT_TRY(gfit_source_open(path, &options, NULL, &source, error));
    gfit_status status = gfit_source_read(source, SIZE_MAX, NULL, job->scratch, error);
    gfit_source_close(source);
    for (size_t i = 0; status == GFIT_OK && i < gfit_glyphs_count(job->scratch); i++) {
        const char label[] = {(char)('0' + i / SAMPLES_A_DIGIT), '\0'};
        gfit_glyph glyph = *gfit_glyphs_at(job->scratch, i);
        glyph.label = label;
        status = gfit_glyphs_append(job->examples, &glyph, error);
    }
    return status;
}

/* Leaves out the handwriting that, to a model of the samples alone, is plainly another digit. */
static gfit_status add_drawings(making *job, gfit_error *error) {
    gfit_glyphs_clear(job->scratch);
    for (size_t i = 0; i < job->styles.count; i++) {
        const gfit_style *style = &job->styles.at[i];
        const bool is_print = style->writer == gfit_find_writer("print");
        GFIT_TRY(gfit_style_draw(style, 0, is_print ? job->examples : job->scratch, error));
    }
    const size_t count = gfit_glyphs_count(job->scratch);
    gfit_match *best = calloc(count, sizeof *best);
    double *familiarities = calloc(count, sizeof *familiarities);
    gfit_status status = best && familiarities ? gfit_recognise(job->of_samples, job->scratch, NULL,
                                                                NULL, best, familiarities, error)
                                               : gfit_fail_memory(error);
    for (size_t i = 0; status == GFIT_OK && i < count; i++) {
        const gfit_glyph *drawing = gfit_glyphs_at(job->scratch, i);
        if (best[i].class_index == digit_of(drawing) || familiarities[i] < stray_familiarity)
            status = gfit_glyphs_append(job->examples, drawing, error);
    }
    free(best);
    free(familiarities);
    return status;
}

/* Drawings of one style are nearer to each other than anyone's writing is, and the samples share
 * one country and one scanner. So half of the probes are samples, which come first in each class,
 * and half are the styles in a hastier hand than the model has seen. */
static gfit_status calibrate(making *job, gfit_error *error) {
    enum { HALF = GFIT_MAX_PROBES / 2, EACH = HALF / DIGITS };
    gfit_glyphs_clear(job->scratch);
    for (size_t i = 0; i < HALF; i++) {
        gfit_style style = job->styles.at[gfit_evenly(i, HALF, job->styles.count)];
        style.writer = gfit_find_writer("hasty");
        style.count = 1;
        GFIT_TRY(gfit_style_draw(&style, i, job->scratch, error));
    }
    gfit_member probes[GFIT_MAX_PROBES];
    for (size_t i = 0; i < HALF; i++) {
        const size_t digit = i / EACH, example = gfit_evenly(i % EACH, EACH, SAMPLES_A_DIGIT);
        const gfit_glyph *drawing = gfit_glyphs_at(job->scratch, i);
        probes[i] = (gfit_member){gfit_model_example(job->model, digit, example), NULL, digit};
        probes[HALF + i] = (gfit_member){drawing->pixels, NULL, digit_of(drawing)};
    }
    return gfit_calibrate_on(job->model, probes, GFIT_MAX_PROBES, &(gfit_context){.threads = 1},
                             error);
}

static gfit_status write_header(const char *path, const char *model_path, gfit_error *error) {
    FILE *header = fopen(path, "w");
    if (!header) return gfit_fail_system(error, path, "create it", errno);
    fprintf(header, "#define GFIT_BUILTIN_FILE \"%s\"\n", model_path);
    return fclose(header) == 0 ? GFIT_OK : gfit_fail_system(error, path, "write it", errno);
}

static gfit_status make(making *job, char *const paths[4], gfit_error *error) {
    if (!job->examples || !job->scratch) return gfit_fail_memory(error);
    GFIT_TRY(add_samples(job, paths[0], error));
    GFIT_TRY(gfit_styles_load(paths[1], &job->styles, error));
    GFIT_TRY(gfit_train(job->examples, NULL, NULL, &job->of_samples, error));
    GFIT_TRY(add_drawings(job, error));
    GFIT_TRY(gfit_train(job->examples, NULL, NULL, &job->model, error));
    GFIT_TRY(gfit_fit_metric(&job->model->index, &(gfit_context){.threads = 1}, error));
    GFIT_TRY(calibrate(job, error));
    GFIT_TRY(gfit_model_save(job->model, paths[2], error));
    return write_header(paths[3], paths[2], error);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: make-builtin SAMPLES STYLES MODEL HEADER\n", stderr);
        return 2;
    }
    openblas_set_num_threads(1); /* so that the model does not depend on the number of cores */
    making job = {.examples = gfit_glyphs_new(), .scratch = gfit_glyphs_new()};
    gfit_error error;
    const gfit_status status = make(&job, argv + 1, &error);
    if (status != GFIT_OK) fprintf(stderr, "make-builtin: %s\n", error.message);
    free(job.styles.at);
    gfit_glyphs_free(job.examples);
    gfit_glyphs_free(job.scratch);
    gfit_model_free(job.of_samples);
    gfit_model_free(job.model);
    return status != GFIT_OK;
}
