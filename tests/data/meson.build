test_sources += files(
  'array/array_file_test.c',
  'array/pixel_csv_test.c',
  'codec/formats_test.c',
  'codec/pdf_test.c',
  'codec/picture_test.c',
  'codec/variants_test.c',
  'dataset/folder_test.c',
  'dataset/picture_table_test.c',
  'dataset/ruled_sheet_test.c',
  'dataset/sheet_test.c',
  'dataset/source_test.c',
  'glyph/frame_test.c',
  'glyph/glyphs_test.c',
  'image/plane_test.c',
  'ink/ink_test.c',
  'ink/polarity_test.c',
  'ink/stray/first_reading_test.c',
  'labels/file_table_test.c',
  'labels/label_file_test.c',
  'table/shapes_test.c',
  'table/table_test.c',
)
if libtiff.found()
  test_sources += files('codec/tiff_test.c')
endif
