sources += files(
  'builder.c', 'data.c', 'keys.c', 'kind.c', 'kind_file.c', 'kinds.c', 'loop.c', 'matrix_market.c', 'measured.c', 'network.c', 'override.c',
  'scope.c', 'sequence.c', 'sparse_matrix.c', 'step.c', 'step_file.c', 'step_read.c', 'weights.c', 'workload.c',
  'workload_read.c', 'workload_save.c', 'workloads.c',
)
subdir('llm')
