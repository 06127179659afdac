test_sources += files(
  'context_test.c',
  'io/archive_test.c',
  'io/atomic_file_test.c',
  'io/csv_test.c',
  'io/lock_test.c',
  'io/stream_test.c',
  'random_test.c',
  'text_test.c',
)
