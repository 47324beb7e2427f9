sources += files(
  'bursts.c', 'counts.c', 'fusion.c', 'groups.c', 'history.c', 'items.c', 'selection.c', 'steady.c', 'tally.c',
  'timeline.c', 'trace.c', 'workload.c',
)
