dependencies += dependency('zlib')
sources += files(
  'context.c', 'error.c', 'escape.c', 'family.c', 'file.c', 'formula.c', 'inputs.c', 'latex.c', 'names.c', 'node.c', 'output.c',
  'paths.c', 'quantity.c', 'ranks.c', 'source.c', 'statistics.c', 'symbol.c', 'yaml.c', 'yaml_write.c',
)
