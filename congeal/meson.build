sources += files(
  'classes.c',
  'congeal.c',
  'descent.c',
  'flow.c',
  'pose.c',
  'stack.c',
  'template.c',
  'warp.c',
)
simd_sources += files('kernels.c')
