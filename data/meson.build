sources += files('frame.c', 'frame_measure.c')

# Pictures, and the ink in them.
sources += files(
  'alpha.c',
  'decode.c',
  'ink.c',
  'jpeg_file.c',
  'picture.c',
  'png_file.c',
  'polarity.c',
  'raster.c',
  'sheet.c',
)

# Sources, their labels, and lists of glyphs.
sources += files(
  'array_file.c',
  'array_shape.c',
  'emnist.c',
  'folder.c',
  'glyphs.c',
  'idx.c',
  'label_array.c',
  'label_file.c',
  'label_text.c',
  'labels.c',
  'levels.c',
  'memory_images.c',
  'names.c',
  'npz.c',
  'picture_reader.c',
  'pixel_columns.c',
  'pixel_csv.c',
  'reader.c',
  'sheet_reader.c',
  'source.c',
  'source_open.c',
  'stack.c',
)
