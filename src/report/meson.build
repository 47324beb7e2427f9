sources += files('csv.c', 'device.c', 'device_json.c', 'json.c', 'latex.c', 'markdown.c', 'table.c', 'text.c')
