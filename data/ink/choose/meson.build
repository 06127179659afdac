sources += files(
  'border.c',
  'locate.c',
  'page.c',
  'refine.c',
  'ruling.c',
  'select.c',
  'shape.c',
)
