test_sources += files('embedding_test.c')
