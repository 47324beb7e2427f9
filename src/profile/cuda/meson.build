sources += files('collector.c', 'counters.c', 'document.c', 'loads.c', 'notes.c', 'reader.c', 'tensors.c')

# The module that goes into the user's process. It needs CUPTI's range profiler and PM sampling, which came with CUDA 12.6.
cupti_headers = cuda_headers + ['-isystem', cuda_root / 'extras/CUPTI/include']
cupti_folders = cuda_folders + [cuda_root / 'extras/CUPTI/lib64']
cupti = cc.find_library('cupti', dirs: cupti_folders, required: false)
has_cupti = has_cuda and cupti.found() and cc.has_header('cupti_range_profiler.h', args: cupti_headers)
has_nvtx = has_cupti and cc.has_header('nvtx3/nvToolsExt.h', args: cupti_headers)

if has_cupti
  cupti_dep = declare_dependency(
    compile_args: cupti_headers, include_directories: [includes, include_directories('module/compat')],
    dependencies: [cupti, threads, libdl],
  )
  shared_library(
    'inject',
    files(
      'module/activity.c', 'module/calls.c', 'module/contexts.c', 'module/counting.c', 'module/echo.c',
      'module/inject.c', 'module/launch.c', 'module/metrics.c', 'module/pageable.c', 'module/chooser.c',
      'module/session.c', 'module/signature.c', 'module/threads.c', 'module/trim.c',
      'module/meter.c', 'module/pace.c', 'module/ranges.c', 'module/sampling.c',
      '../sender.c', '../../os/meminfo.c',
    ),
    has_nvtx ? files('module/nvtx.c') : [],
    name_prefix: '', dependencies: cupti_dep, link_args: cuda_driver_arguments, gnu_symbol_visibility: 'hidden',
    override_options: ['b_sanitize=none'], install: true, install_dir: module_dir, install_rpath: ':'.join(cupti_folders),
  )
endif
