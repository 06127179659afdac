experiment_sources += files(
  'bends.c',
  'likelihood.c',
  'probabilities.c',
  'scoring.c',
  'search.c',
  'spreads.c',
  'tasks.c',
)
