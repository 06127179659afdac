encoders = declare_dependency(sources: files('support/encoders.c'), dependencies: libheif)
subdir('fuzz')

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
subdir('experiments')
subdir('api')

test_args = ['-DSOURCE_DIR="@0@"'.format(meson.project_source_root())]
test_deps = [experiments_dep, criterion, encoders]
test_programs = []
if have_cli
  subdir('cli')
  test_args += '-DPROGRAM_PATH="@0@"'.format(program.full_path())
  test_deps += cli_dep
  test_programs += program
endif

test_runner = executable(
  'glyphfit-tests',
  test_sources,
  c_args: test_args,
  dependencies: test_deps,
)
test('glyphfit', test_runner, depends: test_programs, timeout: 1800)
