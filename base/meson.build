sources += files(
  'blas_memory.c',
  'context.c',
  'cpu.c',
  'error.c',
  'grow.c',
  'options.c',
  'random.c',
  'string_set.c',
  'text.c',
  'version.c',
)
subdir('io')
