#include "cli/pages/stream.h"

#include "base/context.h"
#include "cli/messages.h"

#include <stdlib.h>

/* Pages in a batch. More would keep the threads busier, and the reader waiting longer. */
enum { PAGES_A_THREAD = 3 };

typedef struct {
    cli_page entry;
    gfit_document *document; /* null if the file could not be opened */
    gfit_page *page;
    gfit_status status;
    gfit_error error;
} task;

typedef struct {
    const cli_page_job *job;
    gfit_context inner;
    task *batch;
    size_t capacity, count;
    gfit_document *document; /* the file with pages still to be put in a batch, if any */
    size_t files, pages;     /* opened so far, and taken from the latest */
} page_stream;

/* The task with a file's last page takes over the file. */
static void take_page(page_stream *self, task *out) {
    *out = (task){0};
    if (!self->document) {
        out->status =
            gfit_document_open(self->job->paths[self->files++], &self->document, &out->error);
        self->pages = 0;
    }
    out->document = self->document;
    out->entry = (cli_page){.input = self->job->paths[self->files - 1],
                            .number = ++self->pages,
                            .count = out->document ? gfit_document_pages(out->document) : 1};
    if (out->entry.number == out->entry.count) self->document = NULL;
}

static void read_page(void *shared, size_t item, int thread) {
    (void)thread;
    const page_stream *self = shared;
    task *own = &self->batch[item];
    if (own->document)
        own->status = gfit_read_page(self->job->reader, own->document, own->entry.number - 1,
                                     &self->inner, &own->page, &own->error);
}

static gfit_status deliver(const cli_page_job *job, task *done, gfit_error *error) {
    static const gfit_page NOTHING;
    if (done->status != GFIT_OK) {
        const bool its_own = done->status == GFIT_BAD_INPUT || done->status == GFIT_IO_ERROR;
        if (!its_own || (job->count == 1 && done->entry.count == 1))
            return gfit_fail(error, done->status, "%s", done->error.message);
        done->entry.problem = done->error.message;
    }
    done->entry.page = done->page ? done->page : &NOTHING;
    return job->consume(job->user, &done->entry, error);
}

/* Progress counts the pages of a single file, or else the files. A lone page has all the threads.
 */
static gfit_status read_batch(page_stream *self, const gfit_context *context, gfit_error *error) {
    const cli_page *first = &self->batch[0].entry;
    const size_t files = self->job->count;
    GFIT_TRY(files == 1 ? gfit_progress(context, "reading", first->number - 1, first->count, error)
                        : gfit_progress(context, "reading", self->files - 1, files, error));
    if (self->count == 1) {
        self->inner = cli_without_progress(context);
        read_page(self, 0, 0);
    } else {
        self->inner = gfit_context_nested(context);
        GFIT_TRY(gfit_parallel_for(context, NULL, self->count, read_page, self, error));
    }
    cli_hide_progress();
    for (size_t i = 0; i < self->count; i++) GFIT_TRY(deliver(self->job, &self->batch[i], error));
    return GFIT_OK;
}

static void drop_batch(page_stream *self) {
    for (size_t i = 0; i < self->count; i++) {
        const task *done = &self->batch[i];
        gfit_page_free(done->page);
        if (done->entry.number == done->entry.count) gfit_document_close(done->document);
    }
    self->count = 0;
}

static bool has_more(const page_stream *self) {
    return self->document || self->files < self->job->count;
}

gfit_status cli_read_pages(const cli_page_job *job, const gfit_context *context,
                           gfit_error *error) {
    page_stream self = {.job = job,
                        .capacity =
                            context->threads > 1 ? PAGES_A_THREAD * (size_t)context->threads : 1};
    self.batch = calloc(self.capacity, sizeof *self.batch);
    if (!self.batch) return gfit_fail_memory(error);
    gfit_status status = GFIT_OK;
    while (status == GFIT_OK && has_more(&self)) {
        while (self.count < self.capacity && has_more(&self))
            take_page(&self, &self.batch[self.count++]);
        status = read_batch(&self, context, error);
        drop_batch(&self);
    }
    gfit_document_close(self.document);
    free(self.batch);
    return status;
}
