sources += files(
  'attached.c', 'bench.c', 'caches.c', 'capacity.c', 'check.c', 'compute.c', 'describe.c', 'instructions.c', 'latency.c', 'levels.c',
  'link.c', 'memory.c', 'meter.c', 'overheads.c', 'parts.c', 'patterns.c', 'precompile.c', 'probe.c', 'random.c', 'roofs.c', 'sample.c',
  'sustained.c', 'tensor.c', 'unit.c', 'watch.c',
)
