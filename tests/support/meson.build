test_sources += files(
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
