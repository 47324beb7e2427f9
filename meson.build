project(
  'roofline', 'c',
  version: '0.1.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
is_static = get_option('static')
has_profile = not is_windows and not is_static
has_library = not is_windows and not is_static
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DRL_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wfloat-conversion', '-Wundef',
    '-Wwrite-strings', '-Wvla', '-Wpointer-arith', '-fno-math-errno',
  ),
  language: 'c',
)

if is_windows
  # Windows aligns the stack to 16 bytes, and GCC spills wider vectors as though it were more.
  add_project_arguments('-Wa,-muse-unaligned-vector-move', '-D_WIN32_WINNT=0x0A00', language: 'c')
  add_project_arguments('-Wno-float-conversion', language: 'c') # mingw's isfinite() sets it off
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c') # as on Linux
endif

if is_static
  add_project_link_arguments('-static', language: 'c')
endif
if meson.is_cross_build()
  add_project_arguments('-DRL_IS_BUILT_ELSEWHERE', language: 'c')
endif

# One message for all that is missing, by pkg-config's name and Debian's.
missing = find_program('pkg-config', 'pkgconf', required: false).found() ? [] : ['pkg-config']
foreach name, package : {
  'glib-2.0': 'libglib2.0-dev', 'yaml-0.1': 'libyaml-dev', 'jansson': 'libjansson-dev', 'hwloc': 'libhwloc-dev',
  'yajl': 'libyajl-dev', 'zlib': 'zlib1g-dev',
}
  missing += dependency(name, required: false).found() ? [] : [package]
endforeach
if missing.length() > 0
  error(
    'roofline needs more packages to build. On Debian or Ubuntu:\n\n    sudo apt install ' + ' '.join(missing)
    + '\n\nOr run scripts/setup, which also installs those for ONNX files, OpenCL, charts and `run`.',
  )
endif

includes = include_directories('.', 'src')
glib = dependency('glib-2.0', version: '>=2.68', include_type: 'system')
jansson = dependency('jansson')
libm = cc.find_library('m')
threads = is_windows ? [] : dependency('threads')

# An installed tree is relocatable: the program finds these folders from its own place, see core/paths.h.
# A wheel holds the whole tree inside its package.
is_wheel = get_option('wheel')
tree = ''
if is_wheel
  python = import('python').find_installation()
  tree = python.get_install_dir(pure: false) / 'roofline'
endif
module_dir = tree / 'lib/roofline'
data_dir = tree / 'share/roofline'
licence_dir = tree / 'share/doc/roofline/licences'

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
if has_profile
  subdir('src/profile')
else
  sources += files('src/profile/cuda/counters.c') # for `import`
endif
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

libroofline = []
if has_library
  # Raise `soversion` with any change to roofline.h that breaks a program built with the earlier one.
  exports = meson.current_source_dir() / 'src/api/exports.map'
  libroofline = shared_library(
    'roofline', objects: library.extract_objects(api_sources), link_with: library, dependencies: dependencies,
    link_args: '-Wl,--version-script=' + exports, link_depends: exports, install: true, install_dir: tree / 'lib',
    kwargs: is_wheel ? {} : {'soversion': '0', 'version': meson.project_version()}, # a wheel cannot hold links
  )
  install_data('src/api/roofline.h', install_dir: tree / 'include')
  configure_file(
    input: 'src/api/roofline.pc.in', output: 'roofline.pc', configuration: {'VERSION': meson.project_version()},
    install_dir: tree / 'lib/pkgconfig',
  )
endif

# The command takes the library from the archive: it starts sooner so, and `profile` needs more than the API.
subdir('src/cli')
roofline = executable('roofline', cli_sources, dependencies: roofline_dep, install: true, install_dir: tree / 'bin')

if has_library
  subdir('bindings/python')
endif
if not is_wheel
  subdir('packaging')
  subdir('scripts/fitting')
  subdir('tests')
endif
