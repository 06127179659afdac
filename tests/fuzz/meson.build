# Only scripts/fuzz builds these, since they need clang.
foreach target : ['csv', 'density', 'idx', 'model', 'names', 'npy', 'pdf', 'picture', 'pixels']
  of_pictures = target in ['pdf', 'picture']
  executable(
    'fuzz-' + target,
    files('fuzz.c', of_pictures ? 'picture.c' : target + '.c'),
    c_args: '-DFUZZ_PDF=@0@'.format((target == 'pdf').to_int()),
    build_by_default: false,
    dependencies: [internal_dep, of_pictures ? encoders : []],
    link_args: '-fsanitize=fuzzer',
  )
endforeach
