sources += files(
  'dense.c',
  'mixture.c',
  'whitening.c',
)
