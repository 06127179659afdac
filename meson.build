project(
  'glyphfit',
  'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-DGFIT_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

public_includes = include_directories('include')
includes = [public_includes, include_directories('.')]
cc.check_header('Random123/philox.h', required: true)
# From 4.5, libtiff's messages can be caught without changing the process's handlers.
libtiff = dependency('libtiff-4', version: '>=4.5', required: get_option('tiff'))
libheif = dependency('libheif', version: '>=1.15', required: get_option('heif'))
add_project_arguments(
  '-DGFIT_HAVE_HEIF=@0@'.format(libheif.found().to_int()),
  '-DGFIT_HAVE_TIFF=@0@'.format(libtiff.found().to_int()),
  language: 'c',
)
if libheif.found() # it is loaded when first needed, so nobody who links the library needs it
  add_project_arguments('-I' + libheif.get_variable('includedir'), language: 'c')
endif
# libqpdf is loaded so too, by the name of the version whose headers these are.
libqpdf = dependency('libqpdf', version: '>=10.6')
qpdf_file = run_command('realpath', libqpdf.get_variable('libdir') / 'libqpdf.so', check: true)
qpdf_major = qpdf_file.stdout().strip().split('libqpdf.so.')[1].split('.')[0]
add_project_arguments(
  '-I' + libqpdf.get_variable('includedir'),
  '-DGFIT_QPDF_LIBRARY="libqpdf.so.@0@"'.format(qpdf_major),
  language: 'c',
)
library_deps = [
  libtiff,
  cc.find_library('dl', required: false),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  cc.find_library('m'),
  cc.find_library('csv', has_headers: 'csv.h'),
  dependency('jansson'),
  dependency('lapacke'),
  dependency('libexif'),
  dependency('libjpeg'),
  dependency('libmagic'),
  dependency('libpng'),
  dependency('libwebp'),
  dependency('libwebpdemux'),
  dependency('libutf8proc'),
  dependency('libzip'),
  dependency('openblas'),
  dependency('openmp'),
  dependency('threads'),
  dependency('zlib'),
]

# Each stage adds its files to `sources`, and to `simd_sources` those compiled once a level.
sources = []
simd_sources = []
subdir('base')
subdir('density')
subdir('data')
subdir('congeal')
subdir('classify')

simd_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mfma', '-ffp-contract=fast']
  simd_flags += {
    'avx2': avx2_flags,
    'avx512': avx2_flags + ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl'],
  }
endif
library_parts = []
foreach level, flags : simd_flags
  library_parts += static_library(
    'kernels_' + level,
    simd_sources,
    c_args: flags + ['-DGFIT_SIMD_SUFFIX=' + level],
    dependencies: library_deps,
    gnu_symbol_visibility: 'hidden',
    include_directories: includes,
  )
endforeach

library_parts += static_library(
  'stages',
  sources,
  dependencies: library_deps,
  gnu_symbol_visibility: 'hidden',
  include_directories: includes,
)

# Those parts train the built-in model. What it does not need comes after, and never retrains it.
sources = []
subdir('classify/builtin')
subdir('read')

if get_option('python')
  subdir('python')
  subdir_done()
endif

libglyphfit = both_libraries(
  'glyphfit',
  sources,
  dependencies: library_deps,
  gnu_symbol_visibility: 'hidden',
  include_directories: includes,
  install: true,
  link_whole: library_parts,
  version: meson.project_version(),
)

install_headers(
  'include/glyphfit/base.h',
  'include/glyphfit/classify.h',
  'include/glyphfit/cluster.h',
  'include/glyphfit/congeal.h',
  'include/glyphfit/data.h',
  'include/glyphfit/density.h',
  'include/glyphfit/evaluation.h',
  'include/glyphfit/read.h',
  subdir: 'glyphfit',
)
import('pkgconfig').generate(
  libglyphfit.get_shared_lib(),
  description: 'Learns handwritten characters from as little as one example each',
)

# What a project that holds this one as a subproject gets from dependency('glyphfit').
wants_static = get_option('default_library') == 'static'
glyphfit_dep = declare_dependency(
  include_directories: public_includes,
  link_with: wants_static ? libglyphfit.get_static_lib() : libglyphfit.get_shared_lib(),
)
meson.override_dependency('glyphfit', glyphfit_dep)

# The experiments and the tests link statically, and may use the stages' private headers.
internal_dep = declare_dependency(
  dependencies: library_deps,
  include_directories: includes,
  link_with: libglyphfit.get_static_lib(),
)

# A subproject is the library alone, unless its parent asks for the program.
if meson.is_subproject() and not get_option('cli').enabled()
  subdir_done()
endif

subdir('experiments')
subdir('cli')
if have_cli
  program = executable('glyphfit', 'cli/main.c', dependencies: cli_dep, install: true)
endif

subdir('examples')
subdir('tests')
