test_sources += files(
  'inputs.c',
  'messages_test.c',
  'text_test.c',
)
