player = executable(
  'player', 'player.c', '../../src/profile/sender.c', include_directories: includes, dependencies: threads,
)
test_programs += {
  'profile-trace': files('trace.c'),
  'profile-events': files('events.c'),
  'profile-attribution': files('attribution.c'),
  'profile-projection': files('projection.c'),
  'profile-chooser': files(
    'chooser.c', '../../src/profile/cuda/module/chooser.c', '../../src/profile/cuda/module/signature.c',
    '../../src/profile/cuda/module/echo.c', '../../src/profile/cuda/module/threads.c',
    '../../src/profile/cuda/module/pageable.c',
  ),
}
foreach name : ['command', 'cluster']
  test(
    'profile-' + name, executable('test-' + name, name + '.c', dependencies: test_dep),
    env: test_env, depends: [roofline, player], protocol: 'tap', timeout: 600,
  )
endforeach
test(
  'profile-sampled',
  executable('test-sampled', 'sampled.c', '../../src/profile/cuda/module/pace.c', dependencies: test_dep),
  env: test_env, depends: [roofline, player], protocol: 'tap', timeout: 600,
)

report_env = test_env
ranged = []
if has_nvtx
  ranged = executable(
    'ranged', 'ranged.c', '../../src/profile/sender.c', '../../src/profile/cuda/module/nvtx.c',
    '../../src/profile/cuda/module/ranges.c',
    c_args: cupti_headers, include_directories: includes, dependencies: [threads, libdl],
  )
  report_env.set('RANGED', ranged.full_path())
endif
test(
  'profile-report', executable('test-profile-report', 'report.c', dependencies: test_dep),
  env: report_env, depends: [roofline, player, ranged], protocol: 'tap', timeout: 600,
)

if has_cupti
  metrics_test = executable(
    'test-metrics', 'metrics.c', '../../src/profile/cuda/module/metrics.c', '../../src/profile/cuda/module/trim.c',
    dependencies: [test_dep, cupti_dep],
  )
  if get_option('b_sanitize') == 'none' # CUPTI loads its tables with RTLD_DEEPBIND, which the sanitizers refuse
    test('profile-metrics', metrics_test, env: test_env, protocol: 'tap', timeout: 600)
  endif
  sampling_test = executable(
    'test-sampling', 'sampling.c', '../../src/profile/cuda/module/sampling.c', '../../src/profile/cuda/module/pace.c',
    '../../src/profile/cuda/module/threads.c', '../../src/profile/cuda/module/trim.c',
    dependencies: [test_dep, cupti_dep.partial_dependency(compile_args: true, includes: true), threads],
  )
  test('profile-sampling', sampling_test, env: test_env, protocol: 'tap', timeout: 600)
  shared_library('bare', 'gpu/bare.c', name_prefix: '', dependencies: cupti_dep)
endif

subdir('cpu')
subdir('opencl')

if is_x86 and zydis.found() and add_languages('cpp', native: false, required: false)
  subdir('cpu/module')
endif
