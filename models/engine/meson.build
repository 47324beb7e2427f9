sources += files(
  'calibrate.c', 'cost.c', 'energy.c', 'energy_fit.c', 'in_flight.c', 'indexed.c', 'instructions.c', 'launch.c',
  'layer.c', 'liveness.c', 'loop_ceiling.c', 'managed.c', 'memory.c', 'pass.c', 'pipe.c', 'pixels.c', 'plans.c', 'predict.c', 'prediction.c',
  'prepared.c', 'projection.c', 'reuse.c', 'schedule.c', 'traffic.c', 'transfer.c', 'unpack.c',
)
subdir('attention')
subdir('conv')
subdir('fft')
subdir('llm')
subdir('matmul')
subdir('rows')
subdir('steps')
