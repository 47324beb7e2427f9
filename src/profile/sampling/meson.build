sources += files('aligner.c', 'attribution.c', 'offset.c', 'readings.c', 'shares.c')
