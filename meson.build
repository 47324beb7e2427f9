project(
  'roofline', 'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DRL_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wfloat-conversion', '-Wundef',
    '-Wwrite-strings', '-Wvla', '-Wpointer-arith', '-fno-math-errno',
  ),
  language: 'c',
)

includes = include_directories('.', 'src')
glib = dependency('glib-2.0', version: '>=2.68', include_type: 'system')
jansson = dependency('jansson')
libm = cc.find_library('m')
threads = dependency('threads')

# An installed tree is relocatable: the program finds these folders from its own place, see core/paths.h.
module_dir = 'lib/roofline'
data_dir = 'share/roofline'
licence_dir = 'share/doc/roofline/licences'

# Each folder adds to these. Everything but the command line forms one archive, which the tests link too.
sources = []
objects = []
dependencies = [glib, jansson, libm, threads, dependency('yaml-0.1')]

subdir('src/core')
subdir('src/os')
subdir('src/device')
subdir('src/workload')
subdir('src/trace')
subdir('models')
subdir('src/network')
subdir('kernels')
subdir('kernels/cpu')
subdir('kernels/workload')
subdir('src/backend')
subdir('probes')
subdir('src/execute')
subdir('src/report')
subdir('plots')
subdir('src/page')
subdir('src/import')
subdir('src/profile')
subdir('src/api')

# RL_SHAPE() keeps a kind's own struct in a step's bytes. With strict aliasing, GCC may copy the step before it has
# stored them.
aliasing = '-fno-strict-aliasing'
library = static_library(
  'roofline', sources, c_args: aliasing, link_whole: objects, include_directories: includes, dependencies: dependencies,
)
roofline_dep = declare_dependency(
  link_with: library, compile_args: aliasing, include_directories: includes, dependencies: dependencies,
)

# Raise `soversion` with any change to roofline.h that breaks a program built with the earlier one.
exports = meson.current_source_dir() / 'src/api/exports.map'
libroofline = shared_library(
  'roofline', objects: library.extract_objects(api_sources), link_with: library, dependencies: dependencies,
  link_args: '-Wl,--version-script=' + exports, link_depends: exports, soversion: 0, version: meson.project_version(),
  install: true, install_dir: 'lib',
)
install_data('src/api/roofline.h', install_dir: 'include')
configure_file(
  input: 'src/api/roofline.pc.in', output: 'roofline.pc', configuration: {'VERSION': meson.project_version()},
  install_dir: 'lib/pkgconfig',
)

# The command takes the library from the archive: it starts sooner so, and `profile` needs more than the API.
subdir('src/cli')
roofline = executable('roofline', cli_sources, dependencies: roofline_dep, install: true)

subdir('packaging')
subdir('scripts/fitting')
subdir('tests')
