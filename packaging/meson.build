from_help = find_program('from_help.py')
generated = []
foreach kind, files : {
  'man': ['roofline.1.in', 'roofline.1', 'share/man/man1'],
  'bash': ['roofline.bash.in', 'roofline', 'share/bash-completion/completions'],
  'zsh': ['roofline.zsh.in', '_roofline', 'share/zsh/site-functions'],
}
  generated += custom_target(
    kind, input: files[0], output: files[1], command: [from_help, kind, roofline, '@INPUT@'], capture: true,
    install: true, install_dir: files[2],
  )
endforeach

install_subdir('../docs', install_dir: 'share/doc/roofline', strip_directory: true)
