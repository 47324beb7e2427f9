---
version: 1
name: solver
timing: device
profiled-on:
  version: 1
  name: AMD EPYC
  extends: zen5
  source: roofline probe 0.1.0
  type: cpu
  link: integrated
  libraries: [openblas, onednn, roofline-fft]
  units: 2
  clock: {value: 4539.8 MHz, origin: measured, spread: 0.0127}
  memory: 24103 MiB
  warp: 16
  l1.size: 48 KiB
  l2.size: 2 MiB
  l3.size: 32 MiB
  sector: 64 B
  figures:
    fp64: {value: 290.35 GFLOP/s, origin: measured, spread: 0.000142}
    fp32: {value: 580.83 GFLOP/s, origin: measured, spread: 0.000691}
    bf16: {value: 1.1608 TFLOP/s, origin: measured, spread: 0.00023}
    int32: {value: 563.24 GFLOP/s, origin: measured, spread: 0.00165}
    int8: {value: 2.3243 TFLOP/s, origin: measured, spread: 0.000754}
    fp64.no-fma: {value: 290.46 GFLOP/s, origin: measured, spread: 0.00144}
    fp32.no-fma: {value: 580.33 GFLOP/s, origin: measured, spread: 0.000179}
    fp64.latency: {value: 879.84 ps, origin: measured, spread: 0.000217}
    fp32.latency: {value: 879.83 ps, origin: measured, spread: 0.000283}
    l1.read: {value: 1161.1 GB/s, origin: measured, spread: 0.000296}
    l2.read: {value: 429.6 GB/s, origin: measured, spread: 0.0054}
    l3.read: {value: 258.59 GB/s, origin: measured, spread: 0.00674}
    dram.read: {value: 94.144 GB/s, origin: measured, spread: 0.0225}
    dram.write: {value: 85.711 GB/s, origin: measured, spread: 0.0226}
    dram.copy: {value: 112.29 GB/s, origin: measured, spread: 0.0103}
    dram.triad: {value: 117.04 GB/s, origin: measured, spread: 0.00633}
    l1.latency: {value: 1.099 ns, origin: measured, spread: 0.00104}
    l2.latency: {value: 3.309 ns, origin: measured, spread: 3.55e-05}
    l3.latency: {value: 35.318 ns, origin: measured, spread: 0.044}
    dram.latency: {value: 194.78 ns, origin: measured, spread: 0.00482}
    special: {value: 41.191 GOP/s, origin: measured, spread: 0.0613}
    atomics.shared: {value: 8.7033 GOP/s, origin: measured, spread: 0.00418}
    atomics.global: {value: 450.54 MOP/s, origin: measured, spread: 0.00394}
    atomics.shared.contended: {value: 222.03 ps, origin: measured, spread: 0.000243}
    atomics.global.contended: {value: 7.3377 ns, origin: measured, spread: 0.0051}
    l2.random: {value: 5.6132 GOP/s, origin: measured, spread: 0.012}
    l3.random: {value: 3.5475 GOP/s, origin: measured, spread: 0.00231}
    dram.random: {value: 454.1 MOP/s, origin: measured, spread: 0.0134}
    host.launch: {value: 135.08 ns, origin: measured, spread: 0.0853}
    host.wait: {value: 276 ns, origin: measured, spread: 0.0362}
    host.alloc: {value: 7.461 us, origin: measured, spread: 0.081}
    host.alloc-rate: {value: 708.33 TB/s, origin: measured, spread: 0.0707}
    host.free: {value: 3.665 us, origin: measured, spread: 0.0424}
    host.free-rate: {value: 195.3 TB/s, origin: measured, spread: 0.0179}
    pages.touch: {value: 5.6155 GB/s, origin: measured, spread: 0.0269}
    pages.free: {value: 13.609 GB/s, origin: measured, spread: 0.063}
    host.context: {value: 1.6264 ms, origin: measured}
    l1.capacity: {value: 55 KiB, origin: measured}
    l2.capacity: {value: 1742 KiB, origin: measured}
    l3.capacity: {value: 34 MiB, origin: measured}
    fp64.one-core: {value: 145.46 GFLOP/s, origin: measured, spread: 0.000178}
    fp32.one-core: {value: 290.79 GFLOP/s, origin: measured, spread: 0.000719}
    dram.read.one-core: {value: 41.393 GB/s, origin: measured, spread: 0.056}
    fp64.sse2: {value: 72.644 GFLOP/s, origin: measured, spread: 9.27e-05}
    fp64.sse2.one-core: {value: 36.347 GFLOP/s, origin: measured, spread: 0.0679}
    fp32.sse2: {value: 145.18 GFLOP/s, origin: measured, spread: 0.000196}
    fp32.sse2.one-core: {value: 72.715 GFLOP/s, origin: measured, spread: 0.000646}
    fp64.avx2: {value: 145.25 GFLOP/s, origin: measured, spread: 0.000515}
    fp64.avx2.one-core: {value: 72.733 GFLOP/s, origin: measured, spread: 0.00056}
    fp32.avx2: {value: 290.48 GFLOP/s, origin: measured, spread: 0.00079}
    fp32.avx2.one-core: {value: 145.48 GFLOP/s, origin: measured, spread: 0.000494}
    fp64.avx512: {value: 290.35 GFLOP/s, origin: measured, spread: 0.000142}
    fp64.avx512.one-core: {value: 145.46 GFLOP/s, origin: measured, spread: 0.000178}
    fp32.avx512: {value: 580.83 GFLOP/s, origin: measured, spread: 0.000691}
    fp32.avx512.one-core: {value: 290.79 GFLOP/s, origin: measured, spread: 0.000719}
recording: {span: 1.785301 s, cpu-time: 2.515496 s, spinning: 633.062 ms, overhead: 93.515 ms, threads: 2, processes: 1}
steps:
  - kernel: {name: residual, flops: {fp64: 3019897912}, read: 16106132344, l1: 16106121792, l2: 16106132344, l3: 16106132344, counted: yes, estimated: yes, cpu: {file: solver.c, line: 32, binary: solver, threads: 1, cpu-time: 419.661 ms, fp64.512: 3019897912, fused: 2013265296, instructions: 754974484, loaded: 16106121792, accesses: 251658153}, precision: fp64, profiled: 419.661 ms, measured: {AMD EPYC: 419.661 ms}}
  - kernel: {name: diffuse, flops: {fp64: 7990147560}, read: 16000259746, written: 7990299519, l1: 63921197888, l2: 39949902437, l3: 39945648674, counted: yes, estimated: yes, cpu: {file: solver.c, line: 24, binary: solver, threads: 2, cpu-time: 729.716 ms, imbalance: 0.025, fp64.512: 7990147560, fused: 1997536960, instructions: 1747854141, loaded: 55931042368, stored: 7990155520, accesses: 998770712}, precision: fp64, profiled: 374.02 ms, measured: {AMD EPYC: 374.02 ms}}
  - kernel: {name: attract, flops: {fp64: 10068293712}, read: 20039292, written: 2100576, l1: 16112034752, l2: 16154755432, l3: 26272375, counted: yes, estimated: yes, cpu: {file: solver.c, line: 43, binary: solver, threads: 2, cpu-time: 362.073 ms, imbalance: 0.01, fp64.128: 983040, fp64.256: 983040, fp64.512: 10066327632, fused: 2013265520, divides: 2013265528, instructions: 1765297463, loaded: 16110063872, stored: 1970880, accesses: 252397028}, precision: fp64, profiled: 182.788 ms, measured: {AMD EPYC: 182.788 ms}}
  - kernel: {name: make_array, flops: {fp64: 33697776}, read: 269580617, written: 269580617, l1: 269582560, l2: 539161234, l3: 539161234, counted: yes, estimated: yes, cpu: {file: solver.c, line: 66, binary: solver, threads: 1, cpu-time: 156.656 ms, fp64.scalar: 33697776, divides: 7, instructions: 303280094, loaded: 224, stored: 269582336, accesses: 33697820}, precision: fp64, profiled: 156.656 ms, measured: {AMD EPYC: 156.656 ms}}
  - kernel: {name: project, flops: {fp64: 8053063664}, read: 384097428, written: 123866821, l1: 96762662144, l2: 32585672640, l3: 1217953627, counted: yes, estimated: yes, cpu: {file: solver.c, line: 57, binary: solver, threads: 2, cpu-time: 171.212 ms, imbalance: 0.023, fp64.512: 8053063664, fused: 8053063664, instructions: 3319442873, loaded: 64550376768, stored: 32212285376, accesses: 1525686716}, precision: fp64, profiled: 87.595 ms, measured: {AMD EPYC: 87.595 ms}}
  - kernel: {name: munmap, l1: 32, cpu: {file: syscall-template.S, line: 117, binary: libc.so.6, threads: 1, cpu-time: 43.119 ms, instructions: 20, loaded: 32, accesses: 4}, precision: fp32, profiled: 43.119 ms, measured: {AMD EPYC: 43.119 ms}}
  - kernel: {name: "[other functions]", l1: 1003394, cpu: {threads: 1, instructions: 219494, loaded: 496272, stored: 507122, accesses: 129384}, precision: fp32}
  - kernel: {name: main, flops: {fp64: 9}, l1: 22240, cpu: {file: solver.c, line: 71, binary: solver, threads: 1, fp64.scalar: 1, fp64.128: 4, fp64.256: 4, divides: 1, instructions: 4868, loaded: 6992, stored: 15248, accesses: 1679}, precision: fp64}
measured: {AMD EPYC: 1.263839 s}
