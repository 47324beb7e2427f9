test_programs += {
  'import-numbers': files('numbers.c'),
  'import-devices': files('devices.c'),
  'import-machines': files('machines.c'),
  'import-profiles': files('profiles.c'),
  'import-reports': files('reports.c'),
  'import-pytorch': files('pytorch.c'),
}
test_programs += has_profile ? {'import-identify': files('identify.c')} : {}
