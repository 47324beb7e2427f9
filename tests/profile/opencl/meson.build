if has_opencl_layer
  # The sanitizers' run-time would have to be preloaded before the profiler's library.
  opencl_program = executable('program', 'program.c', dependencies: [glib, opencl], override_options: ['b_sanitize=none'])
  test(
    'profile-opencl', executable('test-profile-opencl', 'profile.c', dependencies: test_dep),
    args: opencl_program, env: test_env, depends: [roofline, opencl_profiler], protocol: 'tap', timeout: 600,
  )
endif
