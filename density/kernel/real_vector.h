/* Vectors of `real`, as wide as the level being compiled. The including file first defines
 * GFIT_REAL_BITS as 32 or 64. */
#ifndef GFIT_DENSITY_KERNEL_REAL_VECTOR_H
#define GFIT_DENSITY_KERNEL_REAL_VECTOR_H

#include "base/simd.h"

#include <float.h>
#include <stdbool.h>

/* EXP2_SERIES is the Chebyshev interpolant of 2^x on [-1/2, 1/2], lowest power first. */
#if GFIT_REAL_BITS == 32
typedef float real;
typedef uint32_t real_bits;
enum { FRACTION_BITS = FLT_MANT_DIG - 1 };
#define REAL_X86(name)      GFIT_X86(name##_ps)
#define REAL_X86_MASK(name) GFIT_X86(name##_ps_mask)
/* Good to 4e-6. */
static const real EXP2_SERIES[] = {1, 6.93121045e-1F, 2.40223490e-1F, 5.59219758e-2F,
                                   9.66636852e-3F};
#else
typedef double real;
typedef uint64_t real_bits;
enum { FRACTION_BITS = DBL_MANT_DIG - 1 };
#define REAL_X86(name)      GFIT_X86(name##_pd)
#define REAL_X86_MASK(name) GFIT_X86(name##_pd_mask)
/* Good to 3e-9. */
static const real EXP2_SERIES[] = {1,
                                   6.931472067028e-1,
                                   2.402265092230e-1,
                                   5.550327226662e-2,
                                   9.618056677173e-3,
                                   1.340042818047e-3,
                                   1.546144510810e-4};
#endif

enum { REAL_LANES = GFIT_VECTOR_BYTES / sizeof(real) };

typedef real vreal __attribute__((vector_size(GFIT_VECTOR_BYTES)));
typedef real_bits vbits __attribute__((vector_size(GFIT_VECTOR_BYTES)));

static inline vreal rsplat(real value) {
    return value - (vreal){0};
}

static inline vreal rload(const real *from) {
    vreal v;
    memcpy(&v, from, sizeof v);
    return v;
}

static inline void rstore(real *to, vreal v) {
    memcpy(to, &v, sizeof v);
}

/* Takes the lanes of `if_less` where a < b. */
static inline vreal rselect_less(vreal a, vreal b, vreal if_less, vreal otherwise) {
    const vbits less = (vbits)(a < b);
    return (vreal)((less & (vbits)if_less) | (~less & (vbits)otherwise));
}

static inline vreal rabs(vreal v) {
    return (vreal)((vbits)v & (~(real_bits)0 >> 1));
}

/* Gives `b` if either is NaN. */
static inline vreal rmin(vreal a, vreal b) {
#ifdef GFIT_X86
    return REAL_X86(min)(a, b);
#else
    return rselect_less(a, b, a, b);
#endif
}

static inline vreal rsqrt(vreal v) {
#ifdef GFIT_X86
    return REAL_X86(sqrt)(v);
#else
    for (int lane = 0; lane < REAL_LANES; lane++) v[lane] = (real)sqrt(v[lane]);
    return v;
#endif
}

/* False if a lane is NaN. */
static inline bool rall_within(vreal v, real least, real most) {
#if GFIT_VECTOR_BYTES == 64
    return !(REAL_X86_MASK(cmp)(v, rsplat(least), _CMP_NGE_UQ) |
             REAL_X86_MASK(cmp)(v, rsplat(most), _CMP_NLE_UQ));
#elif GFIT_VECTOR_BYTES == 32
    return !REAL_X86(movemask)((vreal) ~((v >= least) & (v <= most)));
#else
    bool all = true;
    for (int lane = 0; lane < REAL_LANES; lane++) all &= v[lane] >= least && v[lane] <= most;
    return all;
#endif
}

static inline real rleast(vreal v) {
    real least = v[0];
    for (int lane = 1; lane < REAL_LANES; lane++) least = v[lane] < least ? v[lane] : least;
    return least;
}

static inline real rsum(vreal v) {
    real sum = 0;
    for (int lane = 0; lane < REAL_LANES; lane++) sum += v[lane];
    return sum;
}

#define RPOLYNOMIAL(series, x) rpolynomial(series, sizeof(series) / sizeof(real), x)

static inline vreal rpolynomial(const real *series, int terms, vreal x) {
    vreal sum = rsplat(series[terms - 1]);
#pragma GCC unroll 16
    for (int k = terms - 2; k >= 0; k--) sum = sum * x + series[k];
    return sum;
}

/* 2^-x for x >= 0, but never below 2^-100: nothing underflows, and infinity needs no case. */
static inline vreal rexp2_negated(vreal x) {
    x = rmin(x, rsplat(100));
    /* A sum with `rounder` has no bits left for a fraction: its lowest ones are the integer. */
    const real rounder = (real)((real_bits)3 << (FRACTION_BITS - 1));
    const vreal shifted = rounder - x, fraction = (rounder - shifted) - x;
    return (vreal)((vbits)RPOLYNOMIAL(EXP2_SERIES, fraction) + ((vbits)shifted << FRACTION_BITS));
}

#endif
