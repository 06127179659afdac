#include "cli/answers.h"

#include "base/arithmetic.h"
#include "base/context.h"
#include "cli/messages.h"
#include "cli/text.h"

#include <stdlib.h>

enum {
    MAX_BATCH = 8192,      /* images: enough to keep every thread and BLAS busy */
    MAX_MATCHES = 1 << 16, /* a batch: long lists of classes make the batches shorter */
    MAX_BLANKS_NAMED = 10, /* the rest are only counted */
};

typedef struct {
    const cli_answer_job *job;
    const cli_data *data;
    const gfit_context *context;
    gfit_context inner; /* for work on one batch */
    gfit_glyphs *batch;
    size_t batch_size;
    gfit_match *matches;
    double familiarities[MAX_BATCH];
    size_t answered, blank, unreadable;
} answer_stream;

static void report_gaps(answer_stream *stream) {
    for (size_t i = 0; i < gfit_glyphs_count(stream->batch); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(stream->batch, i);
        if (glyph->state == GFIT_GLYPH_UNREADABLE) {
            stream->unreadable++;
            cli_message("%s", glyph->problem);
        } else if (glyph->state == GFIT_GLYPH_BLANK && stream->blank++ < MAX_BLANKS_NAMED) {
            gfit_note(stream->context, "%s: image %zu is blank, so it gets no label", glyph->input,
                      glyph->index);
        }
    }
}

static gfit_status answer_batch(answer_stream *stream, gfit_error *error) {
    const cli_answer_job *job = stream->job;
    if (gfit_glyphs_count(stream->batch) == 0) return GFIT_OK;
    const gfit_classify_options options = {
        .size = sizeof options, .score = job->score, .top = job->top, .align_all = job->align_all};
    GFIT_TRY(gfit_recognise(job->model, stream->batch, &options, &stream->inner, stream->matches,
                            stream->familiarities, error));
    GFIT_TRY(job->consume(job->user, stream->batch, stream->matches, stream->familiarities, error));
    report_gaps(stream);
    stream->answered += gfit_glyphs_count(stream->batch);
    gfit_glyphs_clear(stream->batch);
    return GFIT_OK;
}

/* Puts a file that could not be read in the batch, if there are others to carry on with. */
static gfit_status keep_place(answer_stream *stream, size_t which, size_t index, gfit_status status,
                              gfit_error *error) {
    if (stream->data->count == 1 || (status != GFIT_BAD_INPUT && status != GFIT_IO_ERROR))
        return status;
    static const uint8_t no_ink[GFIT_GLYPH_PIXELS];
    const gfit_glyph glyph = {.pixels = no_ink,
                              .input = stream->data->paths[which],
                              .index = index,
                              .state = GFIT_GLYPH_UNREADABLE,
                              .problem = error->message};
    if (gfit_glyphs_count(stream->batch) == stream->batch_size) {
        gfit_error batch_error; /* `error` holds the problem */
        status = answer_batch(stream, &batch_error);
        if (status != GFIT_OK) return gfit_fail(error, status, "%s", batch_error.message);
    }
    return gfit_glyphs_append(stream->batch, &glyph, error);
}

/* Progress counts the images of a single source, or else the sources. */
static gfit_status read_source(answer_stream *stream, size_t which, gfit_source *source,
                               gfit_error *error) {
    const bool single = stream->data->count == 1;
    const size_t total = single ? gfit_source_count(source) : stream->data->count;
    if (single && total > 0 && total <= stream->batch_size) stream->inner = *stream->context;
    for (size_t index = 0;;) {
        GFIT_TRY(
            gfit_progress(stream->context, "classifying", single ? index : which, total, error));
        const size_t before = gfit_glyphs_count(stream->batch);
        const gfit_status status = gfit_source_read(source, stream->batch_size - before,
                                                    &stream->inner, stream->batch, error);
        index += gfit_glyphs_count(stream->batch) - before;
        if (status != GFIT_OK) return keep_place(stream, which, index, status, error);
        if (single && total == 1 && index == 1)
            GFIT_TRY(cli_check_readable(gfit_glyphs_at(stream->batch, 0), error));
        if (gfit_glyphs_count(stream->batch) < stream->batch_size) return GFIT_OK;
        GFIT_TRY(answer_batch(stream, error));
    }
}

static gfit_status answer_all(answer_stream *stream, gfit_error *error) {
    for (size_t which = 0; which < stream->data->count; which++) {
        gfit_source *source;
        gfit_status status = cli_data_open(stream->data, which, stream->context, &source, error);
        status = status == GFIT_OK ? read_source(stream, which, source, error)
                                   : keep_place(stream, which, 0, status, error);
        gfit_source_close(source);
        GFIT_TRY(status);
        if (gfit_glyphs_count(stream->batch) == stream->batch_size)
            GFIT_TRY(answer_batch(stream, error));
    }
    GFIT_TRY(answer_batch(stream, error));
    if (stream->answered == 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no images", stream->data->paths[0]);
    cli_hide_progress();
    GFIT_TRY(stream->job->finish(stream->job->user, error));
    GFIT_TRY(cli_flush(error));
    if (stream->blank > MAX_BLANKS_NAMED)
        gfit_note(stream->context, "%zu images in all are blank", stream->blank);
    if (stream->unreadable == 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%zu file%s could not be read", stream->unreadable,
                     cli_plural(stream->unreadable));
}

gfit_status cli_answer(const cli_answer_job *job, const cli_data *data, const gfit_context *context,
                       gfit_error *error) {
    const size_t fitting = MAX_MATCHES / job->top;
    answer_stream stream = {
        .job = job,
        .data = data,
        .context = context,
        .inner = cli_without_progress(context),
        .batch = gfit_glyphs_new(),
        .batch_size = gfit_min(fitting, MAX_BATCH),
    };
    stream.matches = calloc(stream.batch_size * job->top, sizeof *stream.matches);
    const gfit_status status =
        stream.batch && stream.matches ? answer_all(&stream, error) : gfit_fail_memory(error);
    free(stream.matches);
    gfit_glyphs_free(stream.batch);
    return status;
}

size_t cli_count_matches(const gfit_match *matches, size_t top) {
    size_t count = 0;
    while (count < top && matches[count].class_index != GFIT_NONE) count++;
    return count;
}
