sources += files(
  'cluster.c',
  'graph.c',
  'merge.c',
  'partition.c',
  'settle.c',
)
