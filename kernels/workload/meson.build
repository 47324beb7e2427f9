foreach set, arguments : cpu_set_arguments
  objects += static_library(
    'workload-' + set, 'cpu.c',
    c_args: arguments, override_options: ['optimization=3'], include_directories: includes, dependencies: glib,
  )
endforeach
