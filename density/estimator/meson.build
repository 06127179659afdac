sources += files(
  'estimator.c',
  'gaussian.c',
  'invariant.c',
  'online.c',
  'two_sided.c',
)
