/* Threads, progress and notes. A public function passes the caller's context through
 * gfit_context_read; private ones take that complete copy, which is never null. */
#ifndef GFIT_BASE_CONTEXT_H
#define GFIT_BASE_CONTEXT_H

#include "base/error.h"

enum { GFIT_MAX_THREADS = 256 };

/* Afterwards ours->threads is between 1 and GFIT_MAX_THREADS. */
gfit_status gfit_context_read(gfit_context *ours, const gfit_context *theirs, gfit_error *error);

/* For work done inside a parallel loop: the same seed, one thread and no callbacks. */
gfit_context gfit_context_nested(const gfit_context *context);

/* Returns GFIT_CANCELLED if the caller wants to stop. */
gfit_status gfit_progress(const gfit_context *context, const char *stage, size_t done, size_t total,
                          gfit_error *error);

void gfit_note(const gfit_context *context, const char *format, ...) GFIT_PRINTF(2);

/* Calls body(shared, item, thread) for each item below `count`, in any order, with `thread` below
 * context->threads. Reports progress if `stage` is not null, and fails only when cancelled. */
typedef void gfit_parallel_body(void *shared, size_t item, int thread);
gfit_status gfit_parallel_for(const gfit_context *context, const char *stage, size_t count,
                              gfit_parallel_body *body, void *shared, gfit_error *error);

/* The same for work that can fail. `nested` is as from gfit_context_nested. Returns the failure
 * of the lowest item, whatever the number of threads; items above it may be skipped. */
typedef gfit_status gfit_parallel_step(void *shared, size_t item, const gfit_context *nested,
                                       gfit_error *error);
gfit_status gfit_parallel_try(const gfit_context *context, const char *stage, size_t count,
                              gfit_parallel_step *step, void *shared, gfit_error *error);

#endif
