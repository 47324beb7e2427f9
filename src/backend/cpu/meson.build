sources += files('allowance.c', 'architecture.c', 'batch.c', 'cpu.c', 'load.c', 'pool.c', 'topology.c')
dependencies += dependency('hwloc', version: '>=2.4', include_type: 'system')
