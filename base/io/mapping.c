#define _DEFAULT_SOURCE /* NOLINT: for madvise */
#include "base/io/mapping.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

gfit_mapping gfit_map(const char *path) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return (gfit_mapping){0};
    struct stat status;
    void *bytes = fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    close(file);
    return bytes == MAP_FAILED ? (gfit_mapping){0} : (gfit_mapping){bytes, (size_t)status.st_size};
}

void gfit_unmap(gfit_mapping *mapping) {
    if (mapping->bytes) munmap(mapping->bytes, mapping->size);
    *mapping = (gfit_mapping){0};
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
