test_programs += {'catalogue': files('catalogue.c')}
test('schemas', find_program('schemas.py'), args: schemas)
