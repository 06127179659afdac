cli_deps = [
  dependency('cairo', required: get_option('cli')),
  dependency('fontconfig', required: get_option('cli')),
]
have_cli = true
foreach dep : cli_deps
  have_cli = have_cli and dep.found()
endforeach
if not have_cli
  subdir_done()
endif

cli_sources = files(
  'aligned.c',
  'answers.c',
  'command.c',
  'density_output.c',
  'density_samples.c',
  'eval_figures.c',
  'flag_names.c',
  'input.c',
  'messages.c',
  'model_output.c',
  'output.c',
  'text.c',
  'transcripts.c',
)
subdir('commands')
subdir('options')
subdir('draw')
subdir('groups')
subdir('pages')
subdir('results')

# All of the program but main(), which the tests and the manual's generator link as well.
cli_dep = declare_dependency(
  dependencies: [experiments_dep, cli_deps],
  link_with: static_library('cli', cli_sources, dependencies: [experiments_dep, cli_deps]),
)

subdir('reference')
