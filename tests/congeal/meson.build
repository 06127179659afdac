test_sources += files('congeal_test.c', 'kernels_test.c', 'motion_test.c', 'raw_test.c')
