/* Vectors as wide as the level being compiled, for the files in meson's `simd_sources`.
 *
 * They are the compiler's generic vectors, so +, *, comparisons and [] work on them and the
 * portable level builds on any CPU. Only what has no operator is spelled out for each level. */
#ifndef GFIT_BASE_SIMD_H
#define GFIT_BASE_SIMD_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define GFIT_VECTOR_BYTES 64
#define GFIT_X86(name)    _mm512_##name
#elif defined(__AVX2__)
#include <immintrin.h>
#define GFIT_VECTOR_BYTES 32
#define GFIT_X86(name)    _mm256_##name
#else
#define GFIT_VECTOR_BYTES 16
#endif

/* GFIT_SIMD_NAME(table) is table_portable, table_avx2 or table_avx512. */
#define GFIT_PASTE(name, suffix)  name##_##suffix
#define GFIT_SUFFIX(name, suffix) GFIT_PASTE(name, suffix)
#define GFIT_SIMD_NAME(name)      GFIT_SUFFIX(name, GFIT_SIMD_SUFFIX)

/* Before a loop of fixed length whose arrays should live in registers. */
#define UNROLLED _Pragma("GCC unroll 32")
/* On a function that is to be compiled anew for each constant that it is called with. */
#define SPECIALISED static inline __attribute__((always_inline))

enum { LANES = GFIT_VECTOR_BYTES / sizeof(float) };

typedef float vfloat __attribute__((vector_size(GFIT_VECTOR_BYTES)));
typedef int32_t vint __attribute__((vector_size(GFIT_VECTOR_BYTES)));

static inline vfloat vsplat(float value) {
    return value - (vfloat){0};
}

/* 0, 1, 2, ... */
static inline vfloat viota(void) {
    vfloat v;
    for (int lane = 0; lane < LANES; lane++) v[lane] = (float)lane;
    return v;
}

/* Neither loads nor stores need alignment. */
static inline vfloat vload(const float *from) {
    vfloat v;
    memcpy(&v, from, sizeof v);
    return v;
}

static inline void vstore(float *to, vfloat v) {
    memcpy(to, &v, sizeof v);
}

static inline vfloat vto_float(vint v) {
    return __builtin_convertvector(v, vfloat);
}

/* Rounds toward zero. */
static inline vint vto_int(vfloat v) {
    return __builtin_convertvector(v, vint);
}

/* `mask` is the result of a comparison. */
static inline vfloat vselect(vint mask, vfloat if_true, vfloat if_false) {
    return (vfloat)((mask & (vint)if_true) | (~mask & (vint)if_false));
}

static inline vfloat vabs(vfloat v) {
    return (vfloat)((vint)v & INT32_MAX);
}

/* vmin and vmax give `b` if either is NaN. */
static inline vfloat vmin(vfloat a, vfloat b) {
#ifdef GFIT_X86
    return GFIT_X86(min_ps)(a, b);
#else
    return vselect(a < b, a, b);
#endif
}

static inline vfloat vmax(vfloat a, vfloat b) {
#ifdef GFIT_X86
    return GFIT_X86(max_ps)(a, b);
#else
    return vselect(a > b, a, b);
#endif
}

static inline vfloat vsqrt(vfloat v) {
#ifdef GFIT_X86
    return GFIT_X86(sqrt_ps)(v);
#else
    for (int lane = 0; lane < LANES; lane++) v[lane] = sqrtf(v[lane]);
    return v;
#endif
}

static inline bool vany_less(vfloat a, vfloat b) {
#if GFIT_VECTOR_BYTES == 64
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ) != 0;
#elif GFIT_VECTOR_BYTES == 32
    return _mm256_movemask_ps((vfloat)(a < b)) != 0;
#else
    const vint less = a < b;
    return less[0] | less[1] | less[2] | less[3];
#endif
}

/* table[index], lane by lane. */
static inline vint vgather(const int32_t *table, vint index) {
#if GFIT_VECTOR_BYTES == 64
    return (vint)_mm512_i32gather_epi32((__m512i)index, table, sizeof *table);
#elif GFIT_VECTOR_BYTES == 32
    return (vint)_mm256_i32gather_epi32(table, (__m256i)index, sizeof *table);
#else
    return (vint){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

static inline float vsum(vfloat v) {
#if GFIT_VECTOR_BYTES == 64
    return _mm512_reduce_add_ps(v);
#elif GFIT_VECTOR_BYTES == 32
    const __m128 half = _mm256_castps256_ps128(v) + _mm256_extractf128_ps(v, 1);
    return (half[0] + half[2]) + (half[1] + half[3]);
#else
    return (v[0] + v[2]) + (v[1] + v[3]);
#endif
}

#endif
