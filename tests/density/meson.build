test_sources += files(
  'awkward_samples_test.c',
  'bandwidth_test.c',
  'cloud_test.c',
  'density_file_test.c',
  'estimator_test.c',
  'group_test.c',
  'invariant_kernel_test.c',
  'online_test.c',
)
