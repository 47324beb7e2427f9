sources += files('comparison.c', 'result.c', 'shapley.c', 'words.c')
