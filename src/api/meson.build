# The shared library is these objects, and what they need of the rest.
api_sources = files(
  'answer.c', 'candidates.c', 'cases.c', 'context.c', 'devices.c', 'query.c', 'rank.c', 'request.c', 'results.c',
  'runtimes.c', 'session.c', 'turn.c', 'untied.c', 'values.c', 'variants.c',
  'commands/analyze.c', 'commands/devices.c', 'commands/drawing.c', 'commands/import.c', 'commands/plot.c',
  'commands/probe.c', 'commands/rank.c', 'commands/run.c', 'commands/run_first.c', 'commands/run_save.c',
  'commands/study.c',
)
sources += api_sources
