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
