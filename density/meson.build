sources += files(
  'column_names.c',
  'density.c',
  'density_load.c',
  'density_save.c',
  'options.c',
)
subdir('numeric')
subdir('group')
subdir('kernel')
subdir('bandwidth')
subdir('online')
subdir('estimator')
