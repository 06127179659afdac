test_sources += files('embedding_test.c', 'host_test.c', 'images_test.c')
