cli_sources += files(
  'chart.c',
  'experiment.c',
  'few_shot.c',
  'likelihood.c',
  'no_log_kernel.c',
  'omniglot.c',
  'one_example.c',
  'report.c',
  'settings.c',
  'tally.c',
  'transform_only.c',
  'transforms.c',
)
