sources += files(
  'brief_threads.c',
  'cache_model.c', 'collector.c', 'counters.c', 'document.c', 'host.c', 'names.c', 'nest.c', 'notes.c', 'program.c',
  'reader.c', 'regions.c', 'reuse.c', 'rings.c', 'rows.c', 'sampling.c', 'totals.c', 'window.c', 'workers.c',
)

# Only `profile` loads these, so that no other command waits for their libraries.
zydis = cc.find_library('Zydis', has_headers: 'Zydis/Zydis.h', required: false)
libdw = dependency('libdw', required: false)
cpu_profile_modules = []
foreach name, module : {
  'decoder': {
    'sources': files('decoder.c'),
    'dependencies': [zydis],
  },
  'symbols': {
    'sources': files('symbols/debug_file.c', 'symbols/functions.c', 'symbols/lines.c', 'symbols/elf.c'),
    'dependencies': [libdw, dependency('zlib')],
  },
}
  if module['dependencies'][0].found()
    cpu_profile_modules += shared_module(
      name, module['sources'], name_prefix: '', include_directories: includes,
      dependencies: module['dependencies'] + glib, gnu_symbol_visibility: 'hidden', install: true,
      install_dir: module_dir,
    )
  endif
endforeach

subdir('module')
