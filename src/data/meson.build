sources += files(
  'catalogue.c', 'counters.c', 'derive.c', 'device.c', 'device_layer.c', 'device_load.c', 'device_save.c',
  'device_spec.c', 'key.c', 'kind.c', 'machine.c', 'measured.c', 'override.c', 'step.c', 'step_read.c', 'workload.c',
  'workload_save.c',
)
