# A test is a GLib test program. Each folder adds {name: sources} to `test_programs`, or calls test() with `test_env`.
test_env = environment({
  # LeakSanitizer misjudges the bounds of oneDNN's thread-local storage, and crashes on reading past them.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'ROOFLINE': roofline.full_path(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
})
support = static_library(
  'support', 'support/load.c', 'support/support.c', is_windows ? [] : 'support/shell.c', dependencies: roofline_dep,
)
test_dep = declare_dependency(link_with: support, dependencies: roofline_dep)
test_programs = {}

subdir('core')
subdir('data')
subdir('engine')
subdir('catalogue')
subdir('explain')
subdir('llm')
subdir('probe')
subdir('cpu')
subdir('run')
subdir('plot')
subdir('import')
subdir('network')
subdir('fuzz')
if has_library
  subdir('api')
endif
if has_profile
  subdir('profile')
endif

foreach name, program_sources : test_programs
  program = executable('test-' + name, program_sources, dependencies: test_dep)
  test(name, program, env: test_env, depends: [roofline, libroofline], protocol: 'tap', timeout: 600)
endforeach
