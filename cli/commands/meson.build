cli_sources += files(
  'add.c',
  'classify.c',
  'cluster.c',
  'congeal.c',
  'density_fit.c',
  'density_sample.c',
  'density_score.c',
  'density_update.c',
  'eval.c',
  'explain.c',
  'info.c',
  'read.c',
  'train.c',
)
subdir('experiment')
