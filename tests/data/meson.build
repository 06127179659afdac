test_sources += files(
  'array_file_test.c',
  'folder_test.c',
  'frame_test.c',
  'glyphs_test.c',
  'ink_test.c',
  'picture_test.c',
  'pixel_csv_test.c',
  'plane_test.c',
  'polarity_test.c',
  'sheet_test.c',
  'source_test.c',
)
