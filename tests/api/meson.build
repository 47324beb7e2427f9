test_programs += {'api': files('api.c'), 'api-host': files('host.c')}

# Like a user's program, it sees the public header and the shared library alone.
example = executable(
  'example', '../../examples/compare.c', include_directories: '../../src/api', link_with: libroofline,
)
test('api-example', example, args: ['fft length=4096 batch=4096', 'tegra-k1', 'gtx-680'], env: test_env)

# Python cannot load a library that was built with a sanitizer.
if get_option('b_sanitize') == 'none' and not meson.is_cross_build()
  test(
    'api-python', find_program('python.py'), depends: [roofline, libroofline], timeout: 600,
    env: {
      'PATH': meson.project_build_root() + ':/usr/local/bin:/usr/bin:/bin',
      'PYTHONPATH': meson.project_source_root() / 'bindings/python',
      'ROOFLINE_LIBRARY': libroofline.full_path(),
    },
  )
endif
