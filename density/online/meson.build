sources += files(
  'cluster.c',
  'online_bandwidth.c',
  'sample_model.c',
)
