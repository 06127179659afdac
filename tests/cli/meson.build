test_sources += files(
  'experiment_statistics_test.c',
  'experiment_test.c',
  'inputs.c',
  'messages_test.c',
  'text_test.c',
)
