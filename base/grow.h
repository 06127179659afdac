/* Arrays that grow by doubling. */
#ifndef GFIT_BASE_GROW_H
#define GFIT_BASE_GROW_H

#include <stddef.h>

/* Returns `items`, moved if need be, with room for `needed` of them, and updates *capacity. Returns
 * null only if memory runs out, and then leaves both as they were. */
void *gfit_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* New memory that holds `size` bytes from `bytes`, or null if there is none. `size` may be 0. */
void *gfit_copy_of(const void *bytes, size_t size);

/* malloc, for a large block that will all be written. It asks for huge pages, since the cost of
 * such a block is mostly that of the kernel's handing out its pages. */
void *gfit_allocate_large(size_t size);

#endif
