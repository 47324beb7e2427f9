gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
libdl = cc.find_library('dl', required: false) # for beside.h
dependencies += [gmodule, libdl, dependency('hwloc', version: '>=2.4', include_type: 'system')]

# What the back ends' modules link too.
os_module_sources = files('allowance.c', 'clock.c', 'meminfo.c', 'memory.c', 'module.c', 'processor.c')
sources += os_module_sources
sources += files('file.c', 'load.c', 'powercap.c', 'terminal.c', 'text.c', 'write_signals.c')
sources += files('filter.c', 'interrupt.c', 'scratch.c', 'stream.c')
sources += files('child.c', 'local_server.c', 'memory_file.c', 'process_state.c', 'program.c', 'same_file.c', 'thread_state.c')
