#include "base/context.h"

#include "base/arithmetic.h"
#include "base/blas_memory.h"
#include "base/options.h"

#include <omp.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

/* Items are handed out in runs, about this many a thread: few enough that handing out is free,
 * and enough that the threads finish together and progress moves smoothly. */
enum { RUNS_PER_THREAD = 128 };

gfit_status gfit_context_read(gfit_context *ours, const gfit_context *theirs, gfit_error *error) {
    GFIT_TRY(gfit_options_read(ours, sizeof *ours, theirs, error));
    if (ours->threads < 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the number of threads cannot be negative");
    if (ours->threads == 0) ours->threads = omp_in_parallel() ? 1 : omp_get_max_threads();
    if (ours->threads > GFIT_MAX_THREADS) ours->threads = GFIT_MAX_THREADS;
    return gfit_reserve_blas_memory(&ours->threads, error);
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

typedef struct {
    const gfit_context *context;
    const char *stage;
    gfit_parallel_body *body;
    void *shared;
    size_t count, run;
    atomic_size_t next, done;
    atomic_int helpers; /* how many have taken their numbers */
    atomic_bool cancelled;
} loop;

/* So that a loop inside another stays on its thread. */
static _Thread_local bool is_in_loop;

/* Thread 0 is the calling one. */
static void take_runs(loop *work, int thread, gfit_error *error) {
    while (!atomic_load(&work->cancelled)) {
        const size_t first = atomic_fetch_add(&work->next, work->run);
        if (first >= work->count) break;
        const size_t end = first + gfit_min(work->count - first, work->run);
        for (size_t item = first; item < end; item++) work->body(work->shared, item, thread);
        const size_t finished = atomic_fetch_add(&work->done, end - first) + (end - first);
        if (work->stage && thread == 0 && finished < work->count &&
            gfit_progress(work->context, work->stage, finished, work->count, error) != GFIT_OK)
            atomic_store(&work->cancelled, true);
    }
}

static void *help(void *shared) {
    loop *work = shared;
    is_in_loop = true;
    omp_set_num_threads(1); /* for this thread alone, in case BLAS was built with OpenMP */
    take_runs(work, 1 + atomic_fetch_add(&work->helpers, 1), NULL);
    return NULL;
}

/* The threads last as long as the loop. OpenMP's would not do: a forked child waits for ever for
 * those of its parent, and one that cannot be started ends the process. */
gfit_status gfit_parallel_for(const gfit_context *context, const char *stage, size_t count,
                              gfit_parallel_body *body, void *shared, gfit_error *error) {
    loop work = {.context = context,
                 .stage = stage,
                 .body = body,
                 .shared = shared,
                 .count = count,
                 .run = 1 + count / ((size_t)context->threads * RUNS_PER_THREAD)};
    const bool is_nested = is_in_loop;
    const size_t threads = is_nested ? 1 : gfit_min((size_t)context->threads, count);
    pthread_t helpers[GFIT_MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && pthread_create(&helpers[started], NULL, help, &work) == 0)
        started++;
    is_in_loop = is_nested || started > 0;
    take_runs(&work, 0, error);
    is_in_loop = is_nested;
    while (started > 0) pthread_join(helpers[--started], NULL);
    if (atomic_load(&work.cancelled)) return GFIT_CANCELLED;
    return stage ? gfit_progress(context, stage, count, count, error) : GFIT_OK;
}

typedef struct {
    gfit_parallel_step *step;
    void *shared;
    gfit_context nested;
    pthread_mutex_t lock;
    atomic_size_t failed; /* the lowest item that has, or SIZE_MAX */
    gfit_status status;   /* of that item */
    gfit_error error;
} attempt;

static void try_item(void *shared, size_t item, int thread) {
    (void)thread;
    attempt *a = shared;
    if (item > atomic_load(&a->failed)) return;
    gfit_error error;
    const gfit_status status = a->step(a->shared, item, &a->nested, &error);
    if (status == GFIT_OK) return;
    pthread_mutex_lock(&a->lock);
    if (item < atomic_load(&a->failed)) {
        atomic_store(&a->failed, item);
        a->status = gfit_fail(&a->error, status, "%s", error.message);
    }
    pthread_mutex_unlock(&a->lock);
}

gfit_status gfit_parallel_try(const gfit_context *context, const char *stage, size_t count,
                              gfit_parallel_step *step, void *shared, gfit_error *error) {
    attempt a = {.step = step,
                 .shared = shared,
                 .nested = gfit_context_nested(context),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .failed = SIZE_MAX};
    GFIT_TRY(gfit_parallel_for(context, stage, count, try_item, &a, error));
    if (a.status != GFIT_OK && error) *error = a.error;
    return a.status;
}
