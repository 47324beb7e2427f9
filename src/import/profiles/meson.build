sources += files(
  'cell.c', 'metrics.c', 'nsight.c', 'nsight_text.c', 'nsys.c', 'nsys_text.c', 'nvprof.c', 'nvprof_text.c', 'profiler.c',
  'reports.c', 'rocprof.c', 'run.c', 'run_gpu.c', 'run_trace.c', 'span.c', 'text.c',
)
