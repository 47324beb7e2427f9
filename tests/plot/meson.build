test_programs += {
  'plot-command': files('command.c', 'ink.c'),
  'plot-content': files('content.c', 'ink.c'),
  'plot-page': files('page.c', 'ink.c'),
}
