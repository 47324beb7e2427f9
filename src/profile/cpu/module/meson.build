# The module runs inside the user's process, mostly in signal handlers: see system.h. So it is always optimised, has no
# sanitizer, and binds its symbols at once. Translated returns would break a shadow stack, so it claims no support.
preloaded = {
  'name_prefix': '', 'override_options': ['b_sanitize=none', 'optimization=2'], 'install': true,
  'install_dir': module_dir,
}
counter_sources = files(
  'handlers.c', 'interpose.c', 'life.c', 'mappings.c', 'object_file.c', 'output.c', 'samples.c', 'session.c',
  'system.c', 'threads.c', 'ticks.c', 'timer.c',
)
# The values of $PLATFORM in glibc's loader.
platforms = {'x86_64': ['haswell', 'xeon_phi', 'x86_64'], 'aarch64': ['aarch64']}.get(host_machine.cpu_family(), [])
zydis = cc.find_library('Zydis', has_headers: 'Zydis/Zydis.h', required: false)
is_x86 = host_machine.cpu_family() == 'x86_64'

counter_sources += files(is_x86 ? 'machine_x86.c' : 'machine_arm.c')
if is_x86 and zydis.found()
  counter_sources += files(
    '../window.c', 'x86/cache.c', 'x86/counting.c', 'x86/emit.c', 'x86/gate.c', 'x86/habits.c', 'x86/instruction.c',
    'x86/pacing.c', 'x86/plan.c', 'x86/probes.c', 'x86/recorder.c', 'x86/relocate.c', 'x86/steering.c',
    'x86/syscalls.c', 'x86/tally.c', 'x86/translate.c',
  )
  cpu_profile_modules += shared_library(
    'counter-zydis', 'empty.c', link_args: ['-Wl,--no-as-needed', '-lZydis'], kwargs: preloaded,
  )
else
  counter_sources += files('no_counting.c')
endif

if platforms.length() > 0
  counter = []
  # The compiler must not turn the loops of the string functions into calls of themselves.
  foreach name, part : {'counter': [counter_sources, []], 'counter-strings': [files('strings.c'), ['-fno-builtin']]}
    counter += static_library(
      name, part[0], include_directories: includes, implicit_include_directories: false, pic: true,
      gnu_symbol_visibility: 'hidden', override_options: preloaded['override_options'],
      c_args: part[1] + ['-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS', '-fno-strict-aliasing']
      + cc.get_supported_arguments('-fcf-protection=none', '-fno-stack-protector', '-fno-lto'),
    )
  endforeach
  foreach platform : platforms
    counter_module = shared_library(
      'counter-' + platform, link_whole: counter, dependencies: [threads, libdl],
      link_args: ['-Wl,-z,now', '-Wl,-z,nodelete'], kwargs: preloaded,
    )
    cpu_profile_modules += counter_module
  endforeach
endif
if is_x86 and cc.links('', args: ['-m32', '-nostdlib', '-shared'], name: 'a 32-bit library')
  cpu_profile_modules += shared_library(
    'counter-i686', 'empty.c', c_args: '-m32', link_args: ['-m32', '-nostdlib'], kwargs: preloaded,
  )
endif
