sources += files(
  'add.c',
  'build.c',
  'held_out.c',
  'pick.c',
  'propagation.c',
  'representatives.c',
  'swap_search.c',
  'thin.c',
  'train.c',
  'training_set.c',
  'transforms.c',
)
