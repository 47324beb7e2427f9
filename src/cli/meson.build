cli_sources = files(
  'analyze.c', 'ask.c', 'command.c', 'compare.c', 'devices.c', 'import.c', 'main.c', 'output.c', 'plot.c', 'probe.c',
  'profile.c', 'rank.c', 'run.c', 'terminal.c',
)
