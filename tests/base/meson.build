test_sources += files(
  'archive_test.c',
  'atomic_file_test.c',
  'csv_test.c',
  'random_test.c',
  'text_test.c',
)
