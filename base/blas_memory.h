/* Keeping OpenBLAS from running out of memory. It maps a large buffer for each thread that is
 * inside it, and if that fails, as under `ulimit -v`, it tries again for ever. */
#ifndef GFIT_BASE_BLAS_MEMORY_H
#define GFIT_BASE_BLAS_MEMORY_H

#include <glyphfit/base.h>

/* The process's limit on its address space or its data, in bytes; SIZE_MAX if it has none. */
size_t gfit_memory_limit(void);

/* Under a limit, has the buffers mapped now, and lowers *threads to as many as there is room for.
 * Fails if there is room for none. */
gfit_status gfit_reserve_blas_memory(int *threads, gfit_error *error);

#endif
