/* What every stage shares: statuses, errors, and the context of a long call.
 *
 * The library never prints, exits or changes process-wide state. It runs its own threads
 * and calls BLAS inside them, so give BLAS one thread (OPENBLAS_NUM_THREADS=1), for speed and for
 * results that repeat to the last digit.
 *
 * A struct whose first member is `size` can grow. Set `size` to the struct's sizeof and leave at
 * zero whatever should keep its default; a null pointer means all the defaults:
 *
 *     gfit_context context = {.size = sizeof context, .seed = 7};
 */
#ifndef GLYPHFIT_BASE_H
#define GLYPHFIT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define GFIT_API __attribute__((visibility("default")))
#else
#define GFIT_API
#endif

typedef enum {
    GFIT_OK = 0,
    GFIT_BAD_INPUT = 1,    /* data that is malformed, ambiguous or past a stated limit */
    GFIT_BAD_ARGUMENT = 2, /* a call or an option that makes no sense */
    GFIT_IO_ERROR = 3,     /* the system refused to read or write */
    GFIT_NO_MEMORY = 4,
    GFIT_CANCELLED = 5, /* the progress callback asked to stop */
} gfit_status;

/* Filled in by a call that fails: one line with the file, the fault and, if there is one, the
 * remedy. File names and labels appear as given, and options by their members' names in
 * backquotes, as they do in notes. Every call accepts a null pointer for it. */
typedef struct {
    char message[1024];
} gfit_error;

/* How a long call runs. The callbacks are made on the calling thread only. */
typedef struct {
    size_t size;
    int threads;   /* 0 for one a core, or OMP_NUM_THREADS; never changes a result */
    uint64_t seed; /* equal seeds give equal results */
    /* `done` of `total` units of `stage` are finished; `total` is 0 if unknown. Return false to
     * make the call stop with GFIT_CANCELLED. */
    bool (*progress)(void *user, const char *stage, size_t done, size_t total);
    /* Something that a person should know, such as a floor applied or a stray file skipped. */
    void (*note)(void *user, const char *message);
    void *user;
} gfit_context;

/* The right to load a file, change what it holds and save it once, with no other update lost. */
typedef struct gfit_lock gfit_lock;

/* Waits until no other thread or process holds the lock of the file at `path`; the progress
 * callback can cancel the wait. Take it before loading, and release it after saving. Readers need
 * none, and a path with no file needs no wait. *out is null after a failure. */
GFIT_API gfit_status gfit_lock_acquire(const char *path, const gfit_context *context,
                                       gfit_lock **out, gfit_error *error);
/* Accepts null. */
GFIT_API void gfit_lock_release(gfit_lock *lock);

/* Frees what gfit_model_save_bytes or gfit_density_save_bytes made. Accepts null. */
GFIT_API void gfit_bytes_free(void *bytes);

/* The library's version, as "major.minor.patch". */
GFIT_API const char *gfit_version(void);

/* The vector instructions in use: "avx512", "avx2" or "portable". The environment variable
 * GLYPHFIT_SIMD, set to one of those names before the first call, caps the level. */
GFIT_API const char *gfit_simd_name(void);

#ifdef __cplusplus
}
#endif
#endif
