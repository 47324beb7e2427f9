sources += files('backend.c', 'find.c', 'info.c')
dependencies += cc.find_library('dl', required: false)

# The GPU back ends are modules, so that the program starts without their libraries.
module_support = static_library(
  'module-support', kernel_text_sources, 'info.c', 'nvml.c', 'programs.c', '../core/error.c',
  include_directories: includes, dependencies: glib, gnu_symbol_visibility: 'hidden',
)
module_dep = declare_dependency(
  link_with: module_support, include_directories: includes,
  dependencies: [glib, libm, cc.find_library('dl', required: false)],
)
backend_modules = []

opencl = dependency('OpenCL', required: false, include_type: 'system')
if opencl.found()
  backend_modules += shared_library(
    'opencl', 'opencl/list.c', 'opencl/module.c', 'opencl/run.c',
    name_prefix: '', dependencies: [module_dep, opencl], gnu_symbol_visibility: 'hidden',
    install: true, install_dir: module_dir,
  )
endif

# The toolkit is at $CUDA_PATH, else where nvcc is, else in its usual place.
nvcc = find_program('nvcc', required: false)
cuda_root = run_command(
  'sh', '-c', 'echo "${CUDA_PATH:-$(dirname "$(dirname "$(realpath -m "$0")")")}"',
  nvcc.found() ? nvcc.full_path() : '/usr/local/cuda/bin/nvcc', check: true,
).stdout().strip()
cuda_folders = [cuda_root / 'lib64', cuda_root / 'lib']
cuda_headers = cuda_root == '/usr' ? [] : ['-isystem', cuda_root / 'include']
nvrtc = cc.find_library('nvrtc', dirs: cuda_folders, required: false)
cudart = cc.find_library('cudart', dirs: cuda_folders, required: false)
# Plain arguments, because Meson would put the folder of the driver's stub on the run-time path.
cuda_driver_arguments = ['-L' + cuda_root / 'lib64/stubs', '-L' + cuda_root / 'lib/stubs', '-lcuda']
has_cuda = (
  nvrtc.found() and cudart.found() and cc.has_function('cuInit', args: cuda_driver_arguments)
  and cc.has_header_symbol('nvrtc.h', 'nvrtcGetSupportedArchs', args: cuda_headers)
)
if has_cuda
  # Compiles kernels without a driver, so the tests use it too.
  cuda_compiler_dep = declare_dependency(sources: files('cuda/compile.c'), compile_args: cuda_headers, dependencies: nvrtc)
  backend_modules += shared_library(
    'cuda', 'cuda/list.c', 'cuda/module.c', 'cuda/run.c',
    name_prefix: '', dependencies: [module_dep, cuda_compiler_dep, cudart], link_args: cuda_driver_arguments,
    gnu_symbol_visibility: 'hidden', install: true, install_dir: module_dir, install_rpath: ':'.join(cuda_folders),
  )
endif
