test_sources += files(
  'classify_test.c',
  'congeal_test.c',
  'eval_test.c',
  'density_test.c',
  'experiment_statistics_test.c',
  'experiment_test.c',
  'explain_test.c',
  'inputs.c',
  'messages_test.c',
  'text_test.c',
  'train_test.c',
  'usage_test.c',
)
