sources += files(
  'bandwidth.c',
  'columns.c',
  'leave_one_out.c',
  'length.c',
  'pairs.c',
  'plugin.c',
)
