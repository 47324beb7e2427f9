sources += files('resolve.c')
