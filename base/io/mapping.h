/* Large blocks of memory, whose cost is mostly that of the kernel's handing out their pages. */
#ifndef GFIT_BASE_IO_MAPPING_H
#define GFIT_BASE_IO_MAPPING_H

#include <stddef.h>
#include <stdint.h>

/* A file, mapped for reading. All zeros if there is none. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} gfit_mapping;

/* Gives none if the file cannot be mapped. */
gfit_mapping gfit_map(const char *path);
void gfit_unmap(gfit_mapping *mapping);

/* malloc, for memory that will all be written. It asks for huge pages. */
void *gfit_allocate_large(size_t size);

#endif
