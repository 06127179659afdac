/* The kernel sum in single precision, for the classifier. */
#define GFIT_REAL_BITS 32
#include "density/cloud_kernels.h"

const gfit_cloud_kernels GFIT_SIMD_NAME(gfit_cloud_single) = {.sum = kernel_sum};
