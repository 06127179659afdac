sources += files(
  'levels.c',
  'plane.c',
  'raster.c',
)
