sources += files(
  'classes.c',
  'congeal.c',
  'descent.c',
  'flow.c',
  'motion.c',
  'orient.c',
  'pose.c',
  'raw_image.c',
  'raw_stack.c',
  'stack.c',
  'template.c',
  'warp.c',
)
simd_sources += files('kernels.c')
