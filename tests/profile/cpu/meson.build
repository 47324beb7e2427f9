test_programs += {'profile-cpu-report': files('report.c')}
if zydis.found()
  test(
    'profile-cpu-events',
    executable('test-cpu-events', 'events.c', '../../../src/profile/cpu/decoder.c', dependencies: [test_dep, zydis]),
    env: test_env, protocol: 'tap', timeout: 600,
  )
endif
