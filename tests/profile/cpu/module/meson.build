# The module does not count a program that has a sanitizer.
subject = {'override_options': ['b_sanitize=none', 'optimization=2', 'cpp_std=c++17']}
loaded = []
foreach factor : ['3', '5']
  loaded += shared_module('times-' + factor, 'library.c', name_prefix: '', c_args: '-DFACTOR=' + factor, kwargs: subject)
endforeach
test(
  'profile-cpu-module', find_program('run.py'),
  args: [
    counter_module,
    executable('hazards', 'hazards.cpp', dependencies: [threads, libdl], link_args: '-Wl,-z,now', kwargs: subject),
    executable('sequences', 'sequences.c', dependencies: zydis, kwargs: subject),
  ],
  depends: cpu_profile_modules + loaded, timeout: 600,
)
