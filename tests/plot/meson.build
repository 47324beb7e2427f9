test_programs += {
  'plot-command': files('command.c', 'ink.c'),
  'plot-content': files('content.c', 'ink.c'),
  'plot-labels': files('labels.c'),
  'plot-page': files('page.c', 'ink.c'),
}

# Debian's Python has Selenium; another on the PATH may not.
browser_python = find_program('/usr/bin/python3', 'python3', required: false)
if browser_python.found()
  test('plot-browser', browser_python, args: files('browser.py'), env: test_env, depends: roofline, timeout: 600)
endif
