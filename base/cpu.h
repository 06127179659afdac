/* Which vector instructions to use. A stage with vector kernels compiles one source once a level
 * (see base/simd.h); each copy defines a table of functions, and the level picks one table. */
#ifndef GFIT_BASE_CPU_H
#define GFIT_BASE_CPU_H

#include <glyphfit/base.h>

typedef enum { GFIT_SIMD_PORTABLE, GFIT_SIMD_AVX2, GFIT_SIMD_AVX512 } gfit_simd_level;

/* The best level that the CPU runs and GLYPHFIT_SIMD allows. */
gfit_simd_level gfit_simd_best(void);

/* Declares a table's copies, and lists them in an array indexed by level. */
#if defined(__x86_64__)
#define GFIT_SIMD_DECLARE(type, name) extern const type name##_portable, name##_avx2, name##_avx512
#define GFIT_SIMD_COPIES(name)        &name##_portable, &name##_avx2, &name##_avx512
#else
#define GFIT_SIMD_DECLARE(type, name) extern const type name##_portable
#define GFIT_SIMD_COPIES(name)        &name##_portable
#endif

#endif
