sources += files(
  'general_linear.c',
  'gl2.c',
  'gl2_kernel.c',
  'gln.c',
  'gln_kernel.c',
  'gln_log.c',
  'group.c',
  'origin.c',
  'orthogonal.c',
  'rotation.c',
  'rotation_kernel.c',
)
