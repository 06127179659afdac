sources += files('component.c', 'mixture.c', 'tuning.c')
