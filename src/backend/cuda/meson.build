nvcc = find_program('nvcc', required: false)
cuda_root = run_command(find_program('find-toolkit'), nvcc.found() ? nvcc.full_path() : '', check: true).stdout().strip()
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
  cuda_compiler_dep = declare_dependency(
    sources: files('cache.c', 'compile.c', 'matrix.c'), compile_args: cuda_headers, dependencies: [nvrtc, libdl],
  )
  modules += {
    'cuda': {
      'sources': files('list.c', 'module.c', 'run.c'),
      'dependencies': [cuda_compiler_dep, cudart],
      'link_args': cuda_driver_arguments,
      'rpath': ':'.join(cuda_folders),
    },
  }
  foreach name, needs : {'cublas': ['cublas', 'cublasLt'], 'cufft': ['cufft'], 'cusparse': ['cusparse']}
    linked = []
    foreach needed : needs
      linked += cc.find_library(needed, dirs: cuda_folders, required: false)
    endforeach
    modules += {name: {
      'sources': files(name + '.c'),
      'dependencies': linked + [cudart],
      'c_args': cuda_headers,
      'rpath': ':'.join(cuda_folders),
    }}
  endforeach

  # CUB is C++ templates, which nvcc must compile. The driver compiles the PTX for GPUs other than Hopper.
  # nvcc would build for this machine, and without the sanitizers.
  nvcc_works = nvcc.found() and not meson.is_cross_build() and get_option('b_sanitize') == 'none' and run_command(
    nvcc, '-std=c++17', '-x', 'cu', '-include', 'cub/version.cuh', '-M', '/dev/null', check: false,
  ).returncode() == 0
  libstdcxx = cc.find_library('stdc++', required: false)
  if nvcc_works and libstdcxx.found()
    known = run_command(nvcc, '--list-gpu-arch', check: true).stdout().split()
    oldest = known.contains('compute_60') ? 'compute_60' : known[0]
    targets = ['-gencode', 'arch=@0@,code=@0@'.format(oldest)]
    if known.contains('compute_90')
      targets += ['-gencode', 'arch=compute_90,code=[sm_90,compute_90]']
    endif
    cub_calls = custom_target(
      'cub_calls', input: 'cub_calls.cu', output: 'cub_calls.o', depend_files: 'cub_calls.h',
      command: [
        nvcc, '-std=c++17', '-O2', '-Xcompiler', '-fPIC,-fvisibility=hidden', '-Wno-deprecated-gpu-targets', targets,
        '-c', '@INPUT@', '-o', '@OUTPUT@',
      ],
    )
    modules += {'cub': {
      'sources': [files('cub.c'), cub_calls],
      'dependencies': [cudart, libstdcxx],
      'c_args': cuda_headers,
      'rpath': ':'.join(cuda_folders),
    }}
  endif

  # cuDNN comes apart from the toolkit: in its folders, in a conda environment, or as a system package.
  cudnn_folders = cuda_folders
  cudnn_headers = cuda_headers
  if cuda_root.contains('/targets/')
    cudnn_folders += cuda_root / '../../lib'
    cudnn_headers += ['-isystem', cuda_root / '../../include']
  endif
  cudnn = cc.find_library('cudnn', dirs: cudnn_folders, required: false)
  if cc.has_header_symbol('cudnn.h', 'CUDNN_STATUS_CATEGORY', args: cudnn_headers) # from version 9
    foreach name : [
      'attention',
      'conv',
    ]
      modules += {'cudnn-' + name: {
        'sources': files('cudnn_' + name + '.c', 'cudnn_common.c'),
        'dependencies': [cudnn, cudart],
        'c_args': cudnn_headers,
        'rpath': ':'.join(cudnn_folders),
      }}
    endforeach
  endif
endif
