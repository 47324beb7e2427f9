cli_sources = files(
  'analyze.c', 'ask.c', 'command.c', 'compare.c', 'devices.c', 'import.c', 'main.c', 'output.c', 'plot.c', 'probe.c',
  'rank.c', 'run.c', 'terminal.c',
)
cli_sources += files(has_profile ? 'profile.c' : 'profile_absent.c')
