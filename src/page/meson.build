sources += files('charts.c', 'page.c')
