# The package calls its own copy of the library through ctypes, so Python's headers are not needed.
python = import('python').find_installation(pure: false)

shared_module(
  'glyphfit',
  sources,
  dependencies: library_deps,
  gnu_symbol_visibility: 'hidden',
  include_directories: includes,
  install: true,
  install_dir: python.get_install_dir() / 'glyphfit',
  link_whole: library_parts,
)

python.install_sources(
  'glyphfit/__init__.py',
  'glyphfit/_calls.py',
  'glyphfit/_classifier.py',
  'glyphfit/_clusterer.py',
  'glyphfit/_congealer.py',
  'glyphfit/_data.py',
  'glyphfit/_glyphs.py',
  'glyphfit/_kde.py',
  'glyphfit/_library.py',
  'glyphfit/_pages.py',
  'glyphfit/_structs.py',
  'glyphfit/_transcripts.py',
  'glyphfit/py.typed',
  subdir: 'glyphfit',
)
