test_sources += files(
  'array_file_test.c',
  'folder_test.c',
  'glyphs_test.c',
  'pixel_csv_test.c',
  'source_test.c',
)
