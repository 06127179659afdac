sources += files(
  'bitmap.c',
  'first_reading.c',
  'inpaint.c',
  'lines.c',
  'removals.c',
  'specks.c',
  'thumbnail.c',
)
