test_sources += files()

if have_cli
  test_sources += files('program.c')
endif
