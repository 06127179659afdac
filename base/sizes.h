/* Arithmetic on counts. */
#ifndef GFIT_BASE_SIZES_H
#define GFIT_BASE_SIZES_H

#include <stddef.h>
#include <stdint.h>

static inline size_t gfit_smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Item k of `chosen`, spread evenly over `count`. */
static inline size_t gfit_evenly(size_t k, size_t chosen, size_t count) {
    return (size_t)((2 * (uint64_t)k + 1) * count / (2 * chosen));
}

#endif
