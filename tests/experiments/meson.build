test_sources += files(
  'corruption_test.c',
  'floors_test.c',
  'mean_test.c',
  'paper/no_log_kernel_test.c',
  'rivals_test.c',
  'separation_test.c',
)
test_sources += files('weights/likelihood_test.c')
