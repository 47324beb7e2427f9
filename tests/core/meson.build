test_programs += {'formula': files('formula.c'), 'yaml': files('yaml.c'), 'layers': files('layers.c')}
test_programs += {'circles': files('circles.c')}
test_programs += {'output': files('output.c')}
test_programs += {'setup': files('setup.c')}
test_programs += {'symbol': files('symbol.c')}
