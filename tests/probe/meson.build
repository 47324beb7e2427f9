simulated = declare_dependency(link_with: static_library('simulated', 'simulated.c', dependencies: test_dep))
probe_tests = {
  'command': [],
  'compile': [simulated, has_cuda ? declare_dependency(compile_args: '-DHAS_CUDA', dependencies: cuda_compiler_dep) : []],
  'kernels': [],
  'planted': simulated,
  'reading': [],
}
foreach name, needs : probe_tests
  program = executable('test-probe-' + name, name + '.c', dependencies: [needs, test_dep])
  test('probe-' + name, program, env: test_env, depends: [roofline, backend_modules], protocol: 'tap', timeout: 900)
endforeach
