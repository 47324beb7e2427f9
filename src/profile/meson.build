sources += files('demangle.c', 'environment.c', 'event.c', 'gpu.c', 'listener.c', 'profiler.c')

subdir('cpu')
subdir('cuda')
subdir('opencl')
subdir('sampling')
