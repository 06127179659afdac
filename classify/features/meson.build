sources += files(
  'bend_weights.c',
  'bends.c',
  'code_table.c',
  'codebook.c',
  'compare.c',
  'distance.c',
  'kmeans.c',
)
simd_sources += files('kernels.c')
