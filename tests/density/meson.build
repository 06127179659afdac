test_sources += files(
  'awkward_samples_test.c',
  'bandwidth/bandwidth_test.c',
  'bandwidth/real_data_test.c',
  'density_file_test.c',
  'estimator/estimator_test.c',
  'estimator/groups_test.c',
  'group/kernel_test.c',
  'group/laws_test.c',
  'group/linear_test.c',
  'kernel/kernel_sum_test.c',
  'online/online_test.c',
)
