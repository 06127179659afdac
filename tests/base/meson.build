test_sources += files('random_test.c')
