/* Small arithmetic that every stage needs. */
#ifndef GFIT_BASE_ARITHMETIC_H
#define GFIT_BASE_ARITHMETIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GFIT_DEFINE_MIN_MAX(type, suffix)                                                          \
    static inline type gfit_min_##suffix(type a, type b) {                                         \
        return a < b ? a : b;                                                                      \
    }                                                                                              \
    static inline type gfit_max_##suffix(type a, type b) {                                         \
        return a > b ? a : b;                                                                      \
    }

GFIT_DEFINE_MIN_MAX(int, int)
GFIT_DEFINE_MIN_MAX(size_t, size)
GFIT_DEFINE_MIN_MAX(float, float)

/* Of ints, sizes or floats. Unlike fminf and fmaxf, they compile to one vector instruction. */
/* clang-format off */
#define gfit_min(a, b) \
    _Generic((a) + (b), int: gfit_min_int, size_t: gfit_min_size, float: gfit_min_float)(a, b)
#define gfit_max(a, b) \
    _Generic((a) + (b), int: gfit_max_int, size_t: gfit_max_size, float: gfit_max_float)(a, b)
/* clang-format on */

static inline float gfit_clamp(float value, float least, float most) {
    return gfit_min(gfit_max(value, least), most);
}

/* Whether a count that grows from `before` to `after` reaches a power of two. Work that is redone
 * only then costs a constant for each item, and has always seen half of them. */
static inline bool gfit_outgrows(size_t before, size_t after) {
    return (before ^ after) > before;
}

/* Item k of `chosen`, spread evenly over `count`. */
static inline size_t gfit_evenly(size_t k, size_t chosen, size_t count) {
    return (size_t)((2 * (uint64_t)k + 1) * count / (2 * chosen));
}

#endif
