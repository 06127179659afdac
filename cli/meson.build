cli_deps = [
  dependency('cairo', required: get_option('cli')),
  dependency('fontconfig', required: get_option('cli')),
  dependency('popt', required: get_option('cli')),
]
have_cli = true
foreach dep : cli_deps
  have_cli = have_cli and dep.found()
endforeach
if not have_cli
  subdir_done()
endif

cli_sources = files(
  'arguments.c',
  'canvas.c',
  'commands.c',
  'density_fit.c',
  'density_output.c',
  'density_sample.c',
  'density_samples.c',
  'density_score.c',
  'density_update.c',
  'help.c',
  'input.c',
  'messages.c',
  'option.c',
  'output.c',
  'spelling.c',
  'text.c',
)

# All of the program but main(), which the tests and the manual's generator link as well.
cli_dep = declare_dependency(
  dependencies: [internal_dep, cli_deps],
  link_with: static_library('cli', cli_sources, dependencies: [internal_dep, cli_deps]),
)

subdir('reference')
