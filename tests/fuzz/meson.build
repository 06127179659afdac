# Only scripts/fuzz builds these, since they need clang.
foreach target : ['csv', 'density', 'idx', 'model', 'npy']
  executable(
    'fuzz-' + target,
    files('fuzz.c', target + '.c'),
    build_by_default: false,
    dependencies: internal_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
