sources += files('csv.c', 'json.c', 'latex.c', 'markdown.c', 'table.c', 'text.c')
sources += files(
  'causes.c', 'comparisons.c', 'findings.c', 'group.c', 'outliers.c', 'result.c', 'results.c', 'results_json.c',
  'specifications.c', 'sweep.c',
)

sources += files('device.c', 'device_json.c')
