cli_sources += files(
  'corruption.c',
  'few_shot.c',
  'likelihood.c',
  'omniglot.c',
  'one_example.c',
  'open_set.c',
  'run.c',
  'settings.c',
  'table.c',
  'transform_only.c',
)
