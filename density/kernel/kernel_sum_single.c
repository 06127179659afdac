/* The kernel sum in single precision, for the classifier. */
#define GFIT_REAL_BITS 32
#include "density/kernel/kernel_sum_simd.h"

const gfit_kernel_sum_simd GFIT_SIMD_NAME(gfit_kernel_sum_single) = {.sum = scaled_sum};
