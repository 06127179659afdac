sources += files(
  'evaluation.c',
)
