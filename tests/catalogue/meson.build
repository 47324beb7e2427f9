test_programs += {'catalogue': files('catalogue.c'), 'devices': files('devices.c')}
if meson.can_run_host_binaries()
  test('schemas', find_program('schemas.py'), args: schemas)
  test('help-files', find_program('help-files.sh'), args: [help_files['man'], help_files['bash'], help_files['zsh']], env: test_env)
endif
