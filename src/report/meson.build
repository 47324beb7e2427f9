sources += files(
  'causes.c', 'comparisons.c', 'csv.c', 'device.c', 'device_json.c', 'findings.c', 'group.c', 'json.c', 'kernels.c',
  'latex.c', 'markdown.c', 'outliers.c', 'result.c', 'results.c', 'results_json.c', 'specifications.c', 'sweep.c',
  'table.c', 'text.c',
)
