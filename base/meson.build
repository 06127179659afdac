sources += files(
  'context.c',
  'cpu.c',
  'error.c',
  'options.c',
  'random.c',
  'version.c',
)
