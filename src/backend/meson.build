# The back ends, in the order in which they are listed. Each is a folder whose entry.c defines `rl_backend_NAME`.
backends = ['cpu', 'cuda', 'opencl']

sources += files('backend.c', 'info.c', 'library.c', 'loader.c', 'matrix_pipes.c', 'nvidia.c', 'registry.c')

# What needs a driver or another project's library is a loadable module, so that the program starts without it.
# Each folder adds its own: NAME: {'sources', 'dependencies', and optionally 'c_args', 'link_args' and 'rpath'}.
modules = {}
each_backend = []
foreach backend : backends
  subdir(backend)
  sources += files(backend / 'entry.c')
  each_backend += 'X(@0@)'.format(backend)
endforeach
configure_file(output: 'entries.h', configuration: {'RL_FOR_EACH_BACKEND(X)': ' '.join(each_backend)})

module_support = static_library(
  'module-support', kernel_text_sources, os_module_sources, 'info.c', 'matrix_pipes.c', 'nvidia.c', 'nvml.c', 'programs.c', '../core/error.c',
  include_directories: includes, dependencies: [glib, gmodule], gnu_symbol_visibility: 'hidden',
)
module_dep = declare_dependency(link_with: module_support, include_directories: includes, dependencies: [glib, gmodule, libm])

# A module whose dependencies are missing is left out.
backend_modules = []
foreach name, module : modules
  found = not is_static
  foreach needed : module['dependencies']
    found = found and needed.found()
  endforeach
  if found
    backend_modules += shared_library(
      name, module['sources'], name_prefix: is_windows ? 'roofline-' : '', # as in os/module.h
      dependencies: [module_dep, module['dependencies']],
      c_args: module.get('c_args', []), link_args: module.get('link_args', []), gnu_symbol_visibility: 'hidden',
      install: true, install_dir: module_dir, install_rpath: module.get('rpath', ''),
    )
  endif
endforeach
