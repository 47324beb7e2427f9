sources += files('collector.c', 'counts.c', 'hardware.c', 'notes.c', 'reader.c', 'simulator.c')

# What goes into the user's process links no OpenCL: it uses the loader that the program has.
opencl_profiler = []
has_opencl_layer = opencl.found() and cc.has_header('CL/cl_layer.h', args: '-DCL_TARGET_OPENCL_VERSION=300', dependencies: opencl)
if has_opencl_layer
  opencl_headers = opencl.partial_dependency(compile_args: true, includes: true)
  injected = {
    'name_prefix': '', 'include_directories': includes, 'dependencies': [opencl_headers, threads, libdl],
    'gnu_symbol_visibility': 'hidden', 'install': true, 'install_dir': module_dir,
  }
  opencl_profiler += shared_library(
    'opencl-layer',
    files(
      'module/commands.c', 'module/devices.c', 'module/kernels.c', 'module/launch.c', 'module/layer.c', 'module/map.c',
      'module/mappings.c', 'module/objects.c', 'module/programs.c', 'module/queues.c', 'module/snapshot.c',
      'module/store.c', 'module/transfers.c', 'module/variants.c', '../sender.c', '../../os/memory_file.c',
    ),
    link_args: '-Wl,-z,nodelete', override_options: ['b_sanitize=none'], kwargs: injected,
  )
  opencl_profiler += shared_library(
    'opencl-preload', 'module/preload.c', link_args: '-Wl,-Bsymbolic-functions',
    override_options: ['b_sanitize=none', 'optimization=2'], kwargs: injected,
  )
endif

# Oclgrind's plugins are C++. It and LLVM are found in the process that `oclgrind` starts, and neither is linked.
has_oclgrind = (
  has_opencl_layer and add_languages('cpp', native: false, required: false)
  and meson.get_compiler('cpp').check_header('oclgrind/Plugin.h', dependencies: opencl)
)
if has_oclgrind
  opencl_profiler += shared_module(
    'opencl-plugin', 'replay/plugin.cpp', name_prefix: '', include_directories: includes, dependencies: opencl_headers,
    cpp_args: ['-fno-rtti', '-Wno-missing-field-initializers'],
    override_options: ['b_sanitize=none', 'cpp_std=c++20', 'optimization=2'], install: true, install_dir: module_dir,
  )
  opencl_profiler += executable(
    'opencl-replay',
    files(
      'replay/bind.c', 'replay/build.c', 'replay/equalities.c', 'replay/estimate.c', 'replay/flops.c', 'replay/main.c',
      'replay/meter.c', 'replay/strata.c', '../../core/error.c', '../../os/memory_file.c',
    ),
    include_directories: includes, dependencies: [glib, libm, opencl], export_dynamic: true,
    override_options: ['b_sanitize=none', 'optimization=2'], install: true, install_dir: module_dir,
  )
endif
