sources += files('demangle.c', 'event.c', 'listener.c', 'profiler.c')

subdir('cuda')
