test_sources += files(
  'evaluation_test.c',
)
