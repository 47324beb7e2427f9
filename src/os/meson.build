gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
libdl = cc.find_library('dl', required: false) # for beside.h
dependencies += [gmodule, libdl, dependency('hwloc', version: '>=2.4', include_type: 'system')]

# What the back ends' modules link too.
os_module_sources = files('module.c')
sources += files('file.c', 'interrupt.c', 'powercap.c', 'process_state.c', 'scratch.c')

# A file of this folder is Linux's where `windows` has one of its name.
side = is_windows ? 'windows' : '.'
foreach name : ['allowance', 'clock', 'memory', 'processor']
  os_module_sources += files(side / name + '.c')
endforeach
foreach name : [
  'filter', 'folder', 'layout', 'load', 'program', 'same_file', 'stream', 'terminal', 'text', 'thread_state',
  'write_signals',
]
  sources += files(side / name + '.c')
endforeach

if is_windows
  dependencies += cc.find_library('ntdll')
else
  os_module_sources += files('meminfo.c')
  sources += files('child.c', 'local_server.c', 'memory_file.c')
endif
sources += os_module_sources
