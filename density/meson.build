sources += files('gl2.c')
