sources += files(
  'kernel_sum.c',
)
simd_sources += files('kernel_sum_double.c', 'kernel_sum_single.c')
