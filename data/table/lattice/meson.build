sources += files(
  'evidence.c',
  'lattice.c',
  'layout.c',
  'network.c',
  'prune.c',
  'stationery.c',
)
