test_programs += {'profile-cpu-report': files('report.c')}
if zydis.found()
  test(
    'profile-cpu-events',
    executable('test-cpu-events', 'events.c', '../../../src/profile/cpu/decoder.c', dependencies: [test_dep, zydis]),
    env: test_env, protocol: 'tap', timeout: 600,
  )
endif

# What is profiled is built as a user would build it, whatever this build's options are.
openmp = dependency('openmp', required: false)
if zydis.found() and libdw.found() and openmp.found()
  as_users_do = ['b_sanitize=none', 'optimization=2', 'debug=true']
  profiled = {
    'SHAPES': executable('shapes', 'shapes.c', override_options: as_users_do),
    'STATIC_SHAPES': executable('static-shapes', 'shapes.c', link_args: '-static', override_options: as_users_do),
    'SOLVER': executable('solver', '../../../examples/solver.c', dependencies: [openmp, libm], override_options: as_users_do),
  }
  profiled_env = test_env
  profiled_programs = []
  foreach name, program : profiled
    profiled_env.set(name, program.full_path())
    profiled_programs += program
  endforeach
  profiled_env.set('PLAYER', player.full_path())
  test(
    'profile-cpu-command', executable('test-cpu-command', 'command.c', dependencies: test_dep), env: profiled_env,
    depends: [roofline, player, profiled_programs, cpu_profile_modules, get_variable('cpu_counter_modules', [])],
    protocol: 'tap', timeout: 600,
  )
endif
