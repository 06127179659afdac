criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

# Each folder adds its files to `test_sources`.
test_sources = []
subdir('support')
subdir('base')
subdir('density')
subdir('data')
subdir('congeal')
subdir('classify')
subdir('cli')

test_runner = executable(
  'glyphfit-tests',
  test_sources,
  c_args: '-DSOURCE_DIR="@0@"'.format(meson.project_source_root()),
  dependencies: [internal_dep, criterion],
)
test('glyphfit', test_runner, timeout: 1800)
