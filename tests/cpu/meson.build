test_programs += {
  'cpu-kernels': files('kernels.c'),
  'cpu-machine': files('machine.c'),
  'cpu-threads': files('threads.c'),
}
