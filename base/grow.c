#define _DEFAULT_SOURCE /* for madvise */
#include "base/grow.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_CAPACITY = 16 };

void *gfit_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) return items;
    if (needed > SIZE_MAX / 2 / item_size) return NULL;
    size_t room = *capacity ? *capacity : FIRST_CAPACITY;
    while (room < needed) room *= 2;
    void *grown = realloc(items, room * item_size);
    if (grown) *capacity = room;
    return grown;
}

void *gfit_copy_of(const void *bytes, size_t size) {
    void *copy = malloc(size + 1);
    if (copy && size) memcpy(copy, bytes, size);
    return copy;
}

void *gfit_allocate_large(size_t size) {
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    if (size >= 2 * HUGE_PAGE) {
        void *bytes;
        if (posix_memalign(&bytes, HUGE_PAGE, size) != 0) return NULL;
        madvise(bytes, size, MADV_HUGEPAGE);
        return bytes;
    }
#endif
    return malloc(size);
}
