sources += files(
  'attached.c', 'bench.c', 'caches.c', 'capacity.c', 'check.c', 'compute.c', 'describe.c', 'instructions.c', 'latency.c', 'levels.c',
  'link.c', 'memory.c', 'meter.c', 'overheads.c', 'parts.c', 'patterns.c', 'probe.c', 'random.c', 'roofs.c', 'sample.c',
  'sustained.c', 'unit.c', 'watch.c',
)
