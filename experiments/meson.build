experiment_sources = files(
  'corruption.c',
  'experiment.c',
  'few_shot.c',
  'image_set.c',
  'mean.c',
  'omniglot.c',
  'open_set.c',
  'report.c',
  'rivals.c',
  'separation.c',
  'stray_ink.c',
)
subdir('paper')
subdir('weights')

experiments_dep = declare_dependency(
  dependencies: internal_dep,
  link_with: static_library('experiments', experiment_sources, dependencies: internal_dep),
)

executable('glyphfit-fit-weights', 'weights/main.c', dependencies: experiments_dep)
