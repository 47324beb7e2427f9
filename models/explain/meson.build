sources += files(
  'advice.c', 'comparison.c', 'findings.c', 'outliers.c', 'remarks.c', 'result.c', 'shapley.c', 'suspects.c', 'trial.c',
  'words.c',
)
