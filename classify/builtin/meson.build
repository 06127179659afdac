builtin_drawing_sources = files('strokes.c', 'styles.c', 'writer.c')
make_builtin = executable(
  'make-builtin',
  'make.c',
  'metric.c',
  builtin_drawing_sources,
  dependencies: library_deps,
  include_directories: includes,
  link_with: library_parts,
)
builtin_model = custom_target(
  'builtin-model',
  input: ['../../data/samples/digits.png', 'styles.txt'],
  output: ['builtin.npz', 'builtin_file.h'],
  command: [make_builtin, '@INPUT@', '@OUTPUT@'],
)
install_data(
  '../../data/samples/LICENSE',
  install_dir: get_option('datadir') / 'doc' / 'glyphfit',
  rename: 'LICENSE-builtin-digits',
)
sources += [files('load.c'), builtin_model[1]]
