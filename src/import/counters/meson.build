sources += files('likwid.c', 'measurement.c', 'perf.c')
