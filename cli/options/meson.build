cli_sources += files(
  'arguments.c',
  'help.c',
  'option.c',
  'spelling.c',
)
