#include "base/context.h"

#include "base/options.h"

#include <omp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* Items are handed out in runs, about this many a thread: few enough that handing out is free,
 * and enough that the threads finish together and progress moves smoothly. */
enum { RUNS_PER_THREAD = 128 };

/* GNU OpenMP waits for ever, in a forked child, for the threads that only its parent has. */
static bool has_lost_its_threads(void) {
    static _Atomic pid_t first_user;
    pid_t user = 0;
    return !atomic_compare_exchange_strong(&first_user, &user, getpid()) && user != getpid();
}

gfit_status gfit_context_read(gfit_context *ours, const gfit_context *theirs, gfit_error *error) {
    GFIT_TRY(gfit_options_read(ours, sizeof *ours, theirs, error));
    if (ours->threads < 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the number of threads cannot be negative");
    if (ours->threads == 0) ours->threads = omp_get_max_threads();
    if (ours->threads > GFIT_MAX_THREADS) ours->threads = GFIT_MAX_THREADS;
    if (ours->threads > 1 && has_lost_its_threads()) ours->threads = 1;
    return GFIT_OK;
}

gfit_context gfit_context_nested(const gfit_context *context) {
    return (gfit_context){.size = sizeof *context, .threads = 1, .seed = context->seed};
}

gfit_status gfit_progress(const gfit_context *context, const char *stage, size_t done, size_t total,
                          gfit_error *error) {
    if (!context->progress || context->progress(context->user, stage, done, total)) return GFIT_OK;
    return gfit_fail(error, GFIT_CANCELLED, "cancelled");
}

void gfit_note(const gfit_context *context, const char *format, ...) {
    if (!context->note) return;
    gfit_error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    context->note(context->user, note.message);
}

gfit_status gfit_parallel_for(const gfit_context *context, const char *stage, size_t count,
                              gfit_parallel_body *body, void *shared, gfit_error *error) {
    const size_t run = 1 + count / ((size_t)context->threads * RUNS_PER_THREAD);
    atomic_size_t next = 0, done = 0;
    atomic_bool cancelled = false;
#pragma omp parallel num_threads(context->threads) if (count > 1)
    {
        const int thread = omp_get_thread_num(); /* 0 is the calling thread */
        while (!atomic_load(&cancelled)) {
            const size_t first = atomic_fetch_add(&next, run);
            if (first >= count) break;
            const size_t end = count - first < run ? count : first + run;
            for (size_t item = first; item < end; item++) body(shared, item, thread);
            const size_t finished = atomic_fetch_add(&done, end - first) + (end - first);
            if (stage && thread == 0 && finished < count &&
                gfit_progress(context, stage, finished, count, error) != GFIT_OK)
                atomic_store(&cancelled, true);
        }
    }
    if (atomic_load(&cancelled)) return GFIT_CANCELLED;
    return stage ? gfit_progress(context, stage, count, count, error) : GFIT_OK;
}
