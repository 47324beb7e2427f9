sources += files('csv.c', 'json.c', 'latex.c', 'markdown.c', 'table.c', 'text.c')
