sources += files('sample.c')
