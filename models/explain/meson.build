sources += files(
  'advice.c', 'breakdown.c', 'causes.c', 'channels.c', 'comparison.c', 'estimate.c', 'findings.c', 'outliers.c', 'remarks.c', 'result.c', 'roof.c', 'savings.c', 'suspects.c', 'trial.c',
  'words.c',
)
sources += files(
  'fit.c', 'launches.c', 'llm.c', 'llm_words.c', 'loops.c', 'modes.c', 'network.c', 'ranking.c', 'standings.c', 'step_result.c', 'suspects_faster.c', 'suspects_host.c',
  'suspects_kernels.c', 'tools.c',
)
