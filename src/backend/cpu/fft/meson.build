# Optimising them takes minutes with a sanitizer, whose build times nothing.
fft_options = ['debug=false'] + (get_option('b_sanitize') == 'none' ? workload_optimization : [])
fft_kernels = []
each_set = []
foreach set, arguments : cpu_set_arguments
  each_set += 'X(@0@)'.format(set)
  foreach bytes : ['4', '8']
    fft_kernels += static_library(
      'fft-@0@-@1@'.format(set, bytes), 'butterflies.c', 'lines.c', 'pointwise.c',
      c_args: arguments + ['-DREAL_BYTES=' + bytes], gnu_symbol_visibility: 'hidden',
      override_options: fft_options, include_directories: includes, dependencies: glib,
    )
  endforeach
endforeach
configure_file(output: 'sets.h', configuration: {'RL_FOR_EACH_SET(X)': ' '.join(each_set)})

modules += {'cpu-fft': {
  'sources': files('module.c', 'plan.c'),
  'dependencies': [declare_dependency(link_with: fft_kernels)],
}}
