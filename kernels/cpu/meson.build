is_arm_with_neon = host_machine.cpu_family() == 'arm' and cc.get_define('__ARM_NEON') != ''

# Each instruction set's compiler flags and vector bytes. sets.c chooses among them at run time.
instruction_sets = {
  'x86_64': {
    'avx512': [['-mavx512f', '-mfma', '-mprefer-vector-width=512'], 64],
    'avx2': [['-mavx2', '-mfma'], 32],
    'avx': [['-mavx'], 32],
    'sse2': [[], 16],
  },
  'aarch64': {'neon': [[], 16]},
  # Its NEON flushes subnormal numbers to zero, so GCC uses it for floats only when told that it may be inexact.
  'arm-with-neon': {'neon': [['-funsafe-math-optimizations', '-fno-associative-math', '-fno-reciprocal-math', '-fsigned-zeros'], 16]},
}.get(is_arm_with_neon ? 'arm-with-neon' : host_machine.cpu_family(), {'generic': [[], 16]})

# The arguments that build a source for each set. Strict C forbids fusing a multiply and an add, unless told.
# From GCC 13 on, it also splits a multiply-add that depends on the one before.
fusing = ['-ffp-contract=fast'] + (cc.get_id() == 'gcc' ? cc.get_supported_arguments('--param=avoid-fma-max-bits=0') : [])
cpu_set_arguments = {}
foreach set, traits : instruction_sets
  cpu_set_arguments += {
    set: traits[0] + fusing + ['-DRL_SET=' + set, '-DRL_VECTOR_BYTES=@0@'.format(traits[1])],
  }
endforeach

# The extensions that add a narrow type to a set. Each is built apart, since a processor may have any of them.
narrow_extensions = {
  'avx512': {'fp16': '-mavx512fp16', 'bf16': '-mavx512bf16', 'int8': '-mavx512vnni', 'int16': '-mavx512vnni'},
  'avx2': {'int8': '-mavxvnni', 'int16': '-mavxvnni'},
  'neon': {'fp16': '-march=armv8.2-a+fp16', 'bf16': '-march=armv8.2-a+bf16', 'int8': '-march=armv8.2-a+dotprod'},
}

# Optimised in every kind of build: a figure must not depend on it.
cpu_kernel_options = {'override_options': ['optimization=3'], 'include_directories': includes, 'dependencies': glib}

# GCC builds its vectors on SVE for one length only. These sets serve the probe alone; at 128 bits, NEON is as fast.
probe_set_arguments = cpu_set_arguments
foreach bytes : host_machine.cpu_family() == 'aarch64' ? [32, 64] : []
  probe_set_arguments += {
    'sve@0@'.format(8 * bytes): [
      '-march=armv8.2-a+sve', '-msve-vector-bits=@0@'.format(8 * bytes), '-ffp-contract=fast',
      '-DRL_SET=sve@0@'.format(8 * bytes), '-DRL_VECTOR_BYTES=@0@'.format(bytes),
    ],
  }
endforeach

foreach set, arguments : probe_set_arguments
  objects += static_library(
    'probe-' + set, 'access.c', 'compute.c', 'find.c', 'instructions.c', 'stream.c', c_args: arguments, kwargs: cpu_kernel_options,
  )
  foreach type, flag : is_arm_with_neon ? {} : narrow_extensions.get(set, {})
    objects += static_library(
      'probe-@0@-@1@'.format(set, type), 'narrow.c', kwargs: cpu_kernel_options,
      c_args: [arguments, cc.get_supported_arguments(flag), '-DNARROW_TYPE=' + type, '-DNARROW_' + type.to_upper()],
    )
  endforeach
endforeach

if host_machine.cpu_family() == 'x86_64'
  objects += static_library(
    'probe-tiles', 'tiles.c', c_args: cc.get_supported_arguments('-mamx-tile', '-mamx-bf16', '-mamx-int8'), kwargs: cpu_kernel_options,
  )
endif

sources += files('sets.c')
