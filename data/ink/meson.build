sources += files(
  'components.c',
  'flatten.c',
  'ink.c',
  'noise.c',
  'page_ink.c',
  'polarity.c',
  'threshold.c',
  'workspace.c',
)
subdir('choose')
subdir('stray')
