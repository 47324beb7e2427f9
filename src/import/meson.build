sources += files('import.c', 'number.c', 'recognise.c', 'regex.c', 'resolve.c', 'row.c')

subdir('counters')
subdir('devices')
subdir('profiles')
subdir('pytorch')
