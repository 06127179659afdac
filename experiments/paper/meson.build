experiment_sources += files(
  'likelihood.c',
  'no_log_kernel.c',
  'one_example.c',
  'transform_only.c',
  'transforms.c',
)
