# A program in the build tree reads the catalogue through this link, see core/paths.h.
run_command('ln', '-sfn', meson.current_source_dir(), meson.project_build_root() / 'source-models', check: true)

foreach folder : ['devices', 'kinds', 'workloads']
  install_subdir(folder, install_dir: data_dir)
endforeach

sources += files(
  'calibrate.c', 'cost.c', 'fft.c', 'fft_cpu.c', 'fft_gpu.c', 'fft_length.c', 'kernel.c', 'launch.c', 'matmul.c',
  'matmul_library.c', 'memory.c', 'pipe.c', 'predict.c', 'projection.c', 'schedule.c', 'traffic.c', 'transfer.c',
)
