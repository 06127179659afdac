sources += files(
  'frame.c',
  'frame_measure.c',
  'glyphs.c',
  'reader.c',
)
