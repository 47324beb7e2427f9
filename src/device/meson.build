sources += files(
  'catalogue.c', 'ceiling.c', 'derive.c', 'device.c', 'energy.c', 'figures.c', 'identify.c', 'identify_entry.c', 'key.c', 'load.c', 'machine.c',
  'parameters.c', 'pattern.c', 'power_limit.c', 'read.c', 'save.c', 'settings.c',
)

# Each parameter is a key of a device.
parameter_files = []
foreach name : ['memory', 'launch', 'kernel', 'instructions', 'rows', 'primitives', 'matmul', 'conv', 'attention', 'weights', 'llm', 'power', 'energy', 'fft', 'host', 'range', 'modes', 'collective', 'sparse', 'images', 'network', 'hardware']
  parameter_files += files('../../models/parameters' / name + '.yaml')
endforeach
foreach what, output : {'keys': 'parameters.def', 'values': 'parameter-values.def'}
  configure_file(
    input: parameter_files, output: output, command: [find_program('keys/list-parameters'), what, '@INPUT@'],
    capture: true,
  )
endforeach
