sources += files('counts.c', 'groups.c', 'selection.c', 'tally.c', 'timeline.c', 'trace.c', 'workload.c')
