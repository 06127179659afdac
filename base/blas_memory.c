#include "base/blas_memory.h"

#include "base/arithmetic.h"
#include "base/context.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    MEBIBYTE = 1 << 20,
    BUFFER_BYTES = 129 * MEBIBYTE,               /* OpenBLAS's on x86-64, and a little more */
    THREAD_BYTES = BUFFER_BYTES + 72 * MEBIBYTE, /* with a stack, and an arena of malloc's */
};

/* OpenBLAS's pool of buffers, which keeps each one that it has mapped. No header declares these. */
void *blas_memory_alloc(int position) __attribute__((weak));
void blas_memory_free(void *buffer) __attribute__((weak));

static size_t limit_of(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
    return (size_t)limit.rlim_cur;
}

size_t gfit_memory_limit(void) {
    return gfit_min(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA));
}

static bool has_room(size_t bytes) {
    void *volatile trial = malloc(bytes); /* volatile, or the compiler assumes that it works */
    const bool found = trial != NULL;
    free(trial);
    return found;
}

/* Holds buffers all at once, so that the pool grows to that many. Returns how many it got. */
static int fill_pool(int pooled, int wanted) {
    void *buffers[GFIT_MAX_THREADS];
    int count = 0;
    while (count < wanted && (count < pooled || has_room(count ? 2 * THREAD_BYTES : BUFFER_BYTES)))
        buffers[count++] = blas_memory_alloc(0);
    for (int i = 0; i < count; i++) blas_memory_free(buffers[i]);
    return count;
}

gfit_status gfit_reserve_blas_memory(int *threads, gfit_error *error) {
    static atomic_int pooled;
    const size_t limit = gfit_memory_limit();
    if (limit == SIZE_MAX || !blas_memory_alloc || !blas_memory_free) return GFIT_OK;
    const size_t most = limit / 2 / THREAD_BYTES; /* the other half is for the work itself */
    if ((size_t)*threads > most) *threads = most ? (int)most : 1;
    if (*threads <= pooled) return GFIT_OK;
    pooled = *threads = fill_pool(pooled, *threads);
    if (*threads > 0) return GFIT_OK;
    return gfit_fail(error, GFIT_NO_MEMORY,
                     "out of memory: the limit of %zu MiB leaves no room for the %d MiB that BLAS "
                     "maps; raise it (ulimit -v or -d)",
                     limit / MEBIBYTE, BUFFER_BYTES / MEBIBYTE);
}
