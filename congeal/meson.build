simd_sources += files('kernels.c')
