#include "base/cpu.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const char *const level_names[] = {"portable", "avx2", "avx512"};

static gfit_simd_level level_of_cpu(void) {
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return GFIT_SIMD_PORTABLE;
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return avx512 ? GFIT_SIMD_AVX512 : GFIT_SIMD_AVX2;
#else
    return GFIT_SIMD_PORTABLE;
#endif
}

static gfit_simd_level capped(gfit_simd_level best, const char *cap) {
    for (gfit_simd_level level = GFIT_SIMD_PORTABLE; cap && level < best; level++)
        if (strcmp(cap, level_names[level]) == 0) return level;
    return best;
}

gfit_simd_level gfit_simd_best(void) {
    static atomic_int known = -1; /* threads that race here all store the same value */
    int level = atomic_load_explicit(&known, memory_order_relaxed);
    if (level < 0) {
        level = (int)capped(level_of_cpu(), getenv("GLYPHFIT_SIMD"));
        atomic_store_explicit(&known, level, memory_order_relaxed);
    }
    return (gfit_simd_level)level;
}

const char *gfit_simd_name(void) {
    return level_names[gfit_simd_best()];
}
