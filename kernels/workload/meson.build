sources += files('sources.c')
sources += embed.process('numbers.h', 'element.h', 'common.cl', 'grid.cl', 'matmul.cl', 'reduce.cl', 'stream.cl', 'synthetic.cl')
sources += embed.process('attention.h', 'attention.cl')
sources += embed.process('conv.h', 'conv.cl')
sources += embed.process('sparse.h', 'sparse.cl', 'image.h', 'image.cl')
sources += embed.process('rows.cl', 'primitives.h', 'parts.cl', 'scan.cl', 'sort.cl', 'histogram.cl')

# The check of a build for another system times nothing, and optimising these would be most of its work.
workload_optimization = meson.is_cross_build() and get_option('optimization') == '0' ? [] : ['optimization=3']

# Bytes and mantissa bits, as in cpu.h.
elements = [[8, 52], [4, 23], [2, 10], [2, 7], [1, 3], [8, 0], [4, 0], [2, 0], [1, 0]]

foreach set, arguments : cpu_set_arguments
  objects += static_library('workload-' + set, 'cpu-find.c', c_args: arguments, include_directories: includes, dependencies: glib)
  foreach element : elements
    objects += static_library(
      'workload-@0@-@1@-@2@'.format(set, element[0], element[1]), 'cpu.c',
      c_args: arguments + ['-DBYTES=@0@'.format(element[0]), '-DMANTISSA=@0@'.format(element[1])],
      override_options: workload_optimization + ['debug=false', 'b_sanitize=none'],
      include_directories: includes, dependencies: glib,
    )
  endforeach
endforeach

# Vectorised, the sparse product's loads would become gather instructions, which are slower on most processors.
objects += static_library(
  'workload-sparse', 'cpu-sparse.c', c_args: ['-fno-tree-vectorize', '-fno-tree-slp-vectorize'], kwargs: cpu_kernel_options,
)
foreach set, arguments : cpu_set_arguments
  foreach bytes : ['4', '8']
    objects += static_library(
      'workload-image-@0@-@1@'.format(set, bytes), 'cpu-image.c', c_args: arguments + ['-DREAL_BYTES=' + bytes],
      kwargs: cpu_kernel_options + {'override_options': workload_optimization},
    )
  endforeach
endforeach
objects += static_library('workload-primitives', 'cpu-primitives.c', kwargs: cpu_kernel_options)
