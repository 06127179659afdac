sources += files('frame.c', 'frame_measure.c')
