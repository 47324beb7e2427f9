sources += files('library.c')

# Each module's sources, libraries and compiler arguments. One whose library is missing is left out.
kissfft_sources = ['kissfft.c', 'kissfft-line.c']
library_modules = {
  'openblas': ['openblas.c', [dependency('openblas', required: false, include_type: 'system')], []],
  'kissfft-float': [kissfft_sources, [dependency('kissfft-float', method: 'pkg-config', required: false, include_type: 'system')], []],
  'kissfft-double': [kissfft_sources, [dependency('kissfft-double', method: 'pkg-config', required: false, include_type: 'system')], []],
  'clblast': ['clblast.c', [opencl, cc.find_library('clblast', has_headers: 'clblast_c.h', required: false)], ['-DCL_TARGET_OPENCL_VERSION=120']],
}
if cc.has_header('vkFFT.h')
  # It is one huge header that only writes kernels: optimising it would take a minute and gain nothing.
  library_modules += {'vkfft': ['vkfft.c', [opencl], ['-DCL_TARGET_OPENCL_VERSION=120', '-O0', '-g0', '-U_FORTIFY_SOURCE', '-fno-sanitize=all']]}
endif
if has_cuda
  cublas = [cc.find_library('cublas', dirs: cuda_folders, required: false), cc.find_library('cublasLt', dirs: cuda_folders, required: false)]
  library_modules += {
    'cublas': ['cublas.c', cublas + [cudart], cuda_headers],
    'cufft': ['cufft.c', [cc.find_library('cufft', dirs: cuda_folders, required: false), cudart], cuda_headers],
  }
endif

foreach name, parts : library_modules
  found = true
  foreach needed : parts[1]
    found = found and needed.found()
  endforeach
  if found
    backend_modules += shared_library(
      name, parts[0], name_prefix: '', dependencies: [module_dep, parts[1]], c_args: parts[2],
      install: true, install_dir: module_dir, install_rpath: name.startswith('cu') ? ':'.join(cuda_folders) : '',
    )
  endif
endforeach
