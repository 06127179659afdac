# The generator is linked with the commands, so it runs only where the program does.
if not meson.can_run_host_binaries()
  subdir_done()
endif

reference = executable(
  'glyphfit-reference',
  files('completion.c', 'main.c', 'manual_page.c'),
  dependencies: cli_dep,
)

foreach kind, place : {
  'man': ['glyphfit.1', get_option('mandir') / 'man1'],
  'bash': ['glyphfit', get_option('datadir') / 'bash-completion/completions'],
  'zsh': ['_glyphfit', get_option('datadir') / 'zsh/site-functions'],
}
  custom_target(
    'reference-' + kind,
    output: place[0],
    command: [reference, kind],
    capture: true,
    install: true,
    install_dir: place[1],
  )
endforeach
