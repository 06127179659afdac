sources += files(
  'manifest.c',
  'metrics.c',
  'model.c',
  'model_file.c',
  'moments.c',
)
