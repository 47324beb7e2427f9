# The module does not count a program that has a sanitizer.
subject = {'override_options': ['b_sanitize=none', 'optimization=2', 'cpp_std=c++17']}
loaded = []
foreach name, factor : {'times-3': '3', 'times-5': '5', 'libcudart-7': '7'}
  loaded += shared_module(name, 'library.c', name_prefix: '', c_args: '-DFACTOR=' + factor, kwargs: subject)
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
