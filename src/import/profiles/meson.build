sources += files('cell.c', 'metrics.c', 'nsight.c', 'nvprof.c', 'profiler.c', 'run.c', 'run_gpu.c', 'run_trace.c')
