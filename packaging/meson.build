install_subdir('../docs', install_dir: 'share/doc/roofline', strip_directory: true)

# The program writes the rest.
if not meson.can_run_host_binaries()
  subdir_done()
endif

from_help = find_program('from_help.py')
help_files = {}
foreach kind, files : {
  'man': ['roofline.1.in', 'roofline.1', 'share/man/man1'],
  'bash': ['roofline.bash.in', 'roofline', 'share/bash-completion/completions'],
  'zsh': ['roofline.zsh.in', '_roofline', 'share/zsh/site-functions'],
}
  help_files += {kind: custom_target(
    input: files[0], output: files[1], command: [from_help, kind, roofline, '@INPUT@'], capture: true,
    install: true, install_dir: files[2],
  )}
endforeach

# The user's own step kinds stay out of the schema.
schema = executable('schema', 'schema.c', dependencies: roofline_dep)
schemas = []
foreach format : ['device', 'workload']
  schemas += custom_target(
    output: format + '.json', command: [schema, format], env: {'XDG_DATA_HOME': '/nonexistent'}, capture: true,
    build_always_stale: true, install: true, install_dir: data_dir / 'schemas',
  )
endforeach
