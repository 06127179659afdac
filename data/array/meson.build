sources += files(
  'array_file.c',
  'array_shape.c',
  'idx.c',
  'npz.c',
  'pixel_columns.c',
  'pixel_csv.c',
  'stack.c',
)
