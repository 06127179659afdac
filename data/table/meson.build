sources += files(
  'cells.c',
  'comb.c',
  'contents.c',
  'erase.c',
  'ridges.c',
  'sharpen.c',
  'table.c',
  'trace.c',
)
subdir('lattice')
