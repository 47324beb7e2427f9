# Built everywhere, for the linters' sake.
launcher = executable('launcher', 'launcher.c')

if is_wheel
  custom_target(
    input: launcher, output: 'roofline', command: ['cp', '@INPUT@', '@OUTPUT@'],
    install: true, install_dir: get_option('bindir'),
  )
  python.install_sources(
    'roofline/__init__.py', 'roofline/__main__.py', 'roofline/_answers.py', 'roofline/_library.py',
    'roofline/_records.py', 'roofline/_torch.py', 'roofline/_words.py', 'roofline/py.typed',
    subdir: 'roofline', pure: false,
  )
endif
