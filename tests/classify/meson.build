test_sources += files(
  'classify_test.c',
  'evaluation_test.c',
  'kernels_test.c',
  'model_file_test.c',
  'search_test.c',
  'train_test.c',
)
