# Each instruction set's compiler flags and vector bytes. sets.c chooses among them at run time.
instruction_sets = {
  'x86_64': {
    'avx512': [['-mavx512f', '-mfma', '-mprefer-vector-width=512'], 64],
    'avx2': [['-mavx2', '-mfma'], 32],
    'avx': [['-mavx'], 32],
    'sse2': [[], 16],
  },
  'aarch64': {'neon': [[], 16]},
}.get(host_machine.cpu_family(), {'generic': [[], 16]})

# The arguments that build a source for each set. Strict C forbids fusing a multiply and an add, unless told.
cpu_set_arguments = {}
foreach set, traits : instruction_sets
  cpu_set_arguments += {
    set: traits[0] + ['-ffp-contract=fast', '-DRL_SET=' + set, '-DRL_VECTOR_BYTES=@0@'.format(traits[1])],
  }
endforeach

# Optimised in every kind of build: a figure must not depend on it.
foreach set, arguments : cpu_set_arguments
  objects += static_library(
    'probe-' + set, 'access.c', 'compute.c', 'find.c', 'stream.c',
    c_args: arguments, override_options: ['optimization=3'], include_directories: includes, dependencies: glib,
  )
endforeach

sources += files('sets.c')
