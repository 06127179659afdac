test_sources += files(
  'decoded.c',
  'densities.c',
  'digits.c',
  'files.c',
  'forms.c',
  'scenes.c',
  'stacks.c',
)

if have_cli
  test_sources += files('program.c')
endif
