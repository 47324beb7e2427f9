sources += files(
  'breakdown.c', 'breakdown_records.c', 'runs.c', 'causes.c', 'comparisons.c', 'device.c', 'energy.c', 'factors.c', 'findings.c', 'fit.c', 'group.c', 'kernels.c', 'listing.c', 'llm.c', 'loops.c', 'outliers.c',
  'result.c', 'results.c', 'network.c', 'run.c', 'specifications.c', 'standings.c', 'sweep.c', 'verdict.c',
  'document/document.c', 'document/number.c', 'document/table.c',
  'formats/columns.c', 'formats/csv.c', 'formats/formats.c', 'formats/latex.c', 'formats/markdown.c', 'formats/text.c',
  'json/comparisons.c', 'json/devices.c', 'json/results.c', 'json/run.c', 'json/standings.c', 'json/writer.c',
)
sources += [
  files('paper.c', 'paper_rows.c', 'formats/html.c', 'formats/html/escape.c', 'formats/html/parts.c'),
  embed.process('formats/html/page.css', 'formats/html/page.js'),
]
