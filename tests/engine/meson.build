test_programs += {'engine': files('behaviour.c'), 'engine-properties': files('properties.c')}
