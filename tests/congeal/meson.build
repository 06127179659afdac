test_sources += files('congeal_test.c', 'kernels_test.c')
