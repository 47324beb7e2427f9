sources += files('error.c', 'file.c', 'names.c', 'paths.c', 'statistics.c')
