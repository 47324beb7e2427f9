dependencies += dependency('yajl')
sources += files('events.c', 'join.c', 'operators.c', 'pytorch.c', 'sorter.c', 'steps.c', 'streaming.c', 'tensor.c')
