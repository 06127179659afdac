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
  'add.c',
  'answers.c',
  'arguments.c',
  'canvas.c',
  'classify.c',
  'commands.c',
  'congeal.c',
  'congeal_sheet.c',
  'density_fit.c',
  'density_output.c',
  'density_sample.c',
  'density_samples.c',
  'density_score.c',
  'density_update.c',
  'eval.c',
  'eval_confusion.c',
  'eval_figures.c',
  'eval_mistakes.c',
  'explain.c',
  'explain_picture.c',
  'help.c',
  'info.c',
  'input.c',
  'messages.c',
  'model_output.c',
  'option.c',
  'output.c',
  'page.c',
  'spelling.c',
  'text.c',
  'train.c',
)
subdir('experiment')

# All of the program but main(), which the tests and the manual's generator link as well.
cli_dep = declare_dependency(
  dependencies: [internal_dep, cli_deps],
  link_with: static_library('cli', cli_sources, dependencies: [internal_dep, cli_deps]),
)

subdir('reference')
