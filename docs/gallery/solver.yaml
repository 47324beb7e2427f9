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
  clock: {value: 3805.1 MHz, origin: measured, spread: 0.0191}
  memory: 24103 MiB
  warp: 16
  l1.size: 48 KiB
  l2.size: 2 MiB
  l3.size: 32 MiB
  sector: 64 B
  figures:
    fp64: {value: 243.31 GFLOP/s, origin: measured, spread: 0.0281}
    fp32: {value: 485.04 GFLOP/s, origin: measured, spread: 0.0144}
    bf16: {value: 977.06 GFLOP/s, origin: measured, spread: 0.0127}
    int32: {value: 464.52 GFLOP/s, origin: measured, spread: 0.0103}
    int8: {value: 1.9376 TFLOP/s, origin: measured, spread: 0.0188}
    fp64.no-fma: {value: 244.11 GFLOP/s, origin: measured, spread: 0.0166}
    fp32.no-fma: {value: 486.56 GFLOP/s, origin: measured, spread: 0.00714}
    fp64.latency: {value: 1.0523 ns, origin: measured, spread: 0.0227}
    fp32.latency: {value: 1.0497 ns, origin: measured, spread: 0.00913}
    l1.read: {value: 975.65 GB/s, origin: measured, spread: 0.0256}
    l2.read: {value: 356.54 GB/s, origin: measured, spread: 0.017}
    l3.read: {value: 211.35 GB/s, origin: measured, spread: 0.0277}
    dram.read: {value: 51.332 GB/s, origin: measured, spread: 0.00675}
    dram.write: {value: 43.546 GB/s, origin: measured, spread: 0.0073}
    dram.copy: {value: 59.392 GB/s, origin: measured, spread: 0.0132}
    dram.triad: {value: 60.854 GB/s, origin: measured, spread: 0.0142}
    l1.latency: {value: 1.3256 ns, origin: measured, spread: 0.00203}
    l2.latency: {value: 4.0187 ns, origin: measured, spread: 0.00623}
    l3.latency: {value: 14.413 ns, origin: measured, spread: 0.00974}
    dram.latency: {value: 210.5 ns, origin: measured, spread: 0.0471}
    special: {value: 33.166 GOP/s, origin: measured, spread: 0.0279}
    atomics.shared: {value: 7.1314 GOP/s, origin: measured, spread: 0.00878}
    atomics.global: {value: 370.08 MOP/s, origin: measured, spread: 0.00127}
    atomics.shared.contended: {value: 273.17 ps, origin: measured, spread: 0.0118}
    atomics.global.contended: {value: 8.327 ns, origin: measured, spread: 0.00781}
    l2.random: {value: 4.6511 GOP/s, origin: measured, spread: 0.0131}
    l3.random: {value: 2.9489 GOP/s, origin: measured, spread: 0.0263}
    dram.random: {value: 414.41 MOP/s, origin: measured, spread: 0.0431}
    host.launch: {value: 81.572 ns, origin: measured, spread: 0.0199}
    host.wait: {value: 85 ns, origin: measured, spread: 0.129}
    host.alloc: {value: 7.962 us, origin: measured, spread: 0.0603}
    host.alloc-rate: {value: 663.76 TB/s, origin: measured, spread: 0.0221}
    host.free: {value: 4.757 us, origin: measured, spread: 0.0252}
    host.free-rate: {value: 173.5 TB/s, origin: measured, spread: 0.0342}
    pages.touch: {value: 4.9523 GB/s, origin: measured, spread: 0.0849}
    pages.free: {value: 11.013 GB/s, origin: measured, spread: 0.0229}
    host.context: {value: 2.2187 ms, origin: measured}
    l1.capacity: {value: 55 KiB, origin: measured}
    l2.capacity: {value: 1844 KiB, origin: measured}
    l3.capacity: {value: 34 MiB, origin: measured}
    fp64.one-core: {value: 121.99 GFLOP/s, origin: measured, spread: 0.0135}
    fp32.one-core: {value: 244.91 GFLOP/s, origin: measured, spread: 0.00988}
    dram.read.one-core: {value: 41.613 GB/s, origin: measured, spread: 0.0191}
    fp64.sse2: {value: 64.797 GFLOP/s, origin: measured, spread: 0.00773}
    fp64.sse2.one-core: {value: 30.512 GFLOP/s, origin: measured, spread: 0.0311}
    fp32.sse2: {value: 109.59 GFLOP/s, origin: measured, spread: 0.27}
    fp32.sse2.one-core: {value: 60.934 GFLOP/s, origin: measured, spread: 0.0223}
    fp64.avx2: {value: 122.85 GFLOP/s, origin: measured, spread: 0.0157}
    fp64.avx2.one-core: {value: 60.658 GFLOP/s, origin: measured, spread: 0.0183}
    fp32.avx2: {value: 244.54 GFLOP/s, origin: measured, spread: 0.00963}
    fp32.avx2.one-core: {value: 122.42 GFLOP/s, origin: measured, spread: 0.0163}
    fp64.avx512: {value: 243.31 GFLOP/s, origin: measured, spread: 0.0281}
    fp64.avx512.one-core: {value: 121.99 GFLOP/s, origin: measured, spread: 0.0135}
    fp32.avx512: {value: 485.04 GFLOP/s, origin: measured, spread: 0.0144}
    fp32.avx512.one-core: {value: 244.91 GFLOP/s, origin: measured, spread: 0.00988}
    matmul.fp64-share: {value: 0.7755, origin: estimated}
    matmul.fp32-share: {value: 0.8778, origin: estimated}
    matmul.bf16-share: {value: 0.9157, origin: estimated}
    matmul.int8-share: {value: 0.9648, origin: estimated}
    fft.fp32-share: {value: 0.2927, origin: estimated}
    matmul.fp64: {value: 186.274023884 GFLOP/s, origin: measured, spread: 0.00197}
    matmul.fp32: {value: 427.68633335 GFLOP/s, origin: measured, spread: 0.0149}
    matmul.bf16: {value: 893.943056935 GFLOP/s, origin: measured, spread: 0.0108}
    matmul.int8: {value: 1.81952978089 TFLOP/s, origin: measured, spread: 0.00704}
    matmul.side: {value: 1024, origin: measured}
    matmul.call: {value: 322.232550709 ns, origin: measured, spread: 0.0213}
    fft.fp64: {value: 66.3210517725 GFLOP/s, origin: measured, spread: 0.0226}
    fft.fp32: {value: 136.056311657 GFLOP/s, origin: measured, spread: 0.0308}
    fft.call: {value: 123.823900003 ns, origin: measured, spread: 0.0178}
    fft.plan: {value: 1.31049699985 ms, origin: measured}
    matmul.plan: {value: 6.07154099953 ms, origin: measured}
recording: {span: 2.471269 s, cpu-time: 4.499442 s, spinning: 954.574 ms, overhead: 169.973 ms, threads: 2, processes: 1}
steps:
  - kernel: {name: diffuse, flops: {fp64: 13316908112}, read: 26644455263, written: 13316076384, l1: 106535291904, l2: 66580381972, l3: 66446789049, counted: yes, estimated: yes, cpu: {file: solver.c, line: 24, binary: solver, threads: 2, cpu-time: 1.556 s, imbalance: 0.031, fp64.512: 13316908112, fused: 3329227248, instructions: 2913089262, loaded: 93218369984, stored: 13316921920, accesses: 1664617261}, precision: fp64, profiled: 801.797 ms, measured: {AMD EPYC: 801.797 ms}}
  - kernel: {name: residual, flops: {fp64: 5033162800}, read: 26843534080, l1: 26843534080, l2: 26843534080, l3: 26843534080, counted: yes, estimated: yes, cpu: {file: solver.c, line: 32, binary: solver, threads: 1, cpu-time: 745.464 ms, fp64.512: 5033162800, fused: 3355441888, instructions: 1258290706, loaded: 26843534080, accesses: 419430220}, precision: fp64, profiled: 745.464 ms, measured: {AMD EPYC: 745.464 ms}}
  - kernel: {name: attract, flops: {fp64: 16780487880}, read: 4978753, written: 1340061, l1: 26853387840, l2: 26846023597, l3: 14071032, counted: yes, estimated: yes, cpu: {file: solver.c, line: 43, binary: solver, threads: 2, cpu-time: 683.255 ms, imbalance: 0.021, fp64.128: 1638400, fp64.256: 1638400, fp64.512: 16777211080, fused: 3355442224, divides: 3355442240, instructions: 2942162140, loaded: 26850103040, stored: 3284800, accesses: 420661660}, precision: fp64, profiled: 348.686 ms, measured: {AMD EPYC: 348.686 ms}}
  - kernel: {name: project, flops: {fp64: 13421772384}, read: 215313080, written: 104848521, l1: 161271099064, l2: 54310272826, l3: 622838352, counted: yes, estimated: yes, cpu: {file: solver.c, line: 57, binary: solver, threads: 2, cpu-time: 373.544 ms, imbalance: 0.037, fp64.512: 13421772384, fused: 13421772384, instructions: 5532404629, loaded: 107583958136, stored: 53687140928, accesses: 2542811122}, precision: fp64, profiled: 193.67 ms, measured: {AMD EPYC: 193.67 ms}}
  - kernel: {name: make_array, read: 269580917, written: 269580917, l1: 269582328, l2: 539161834, l3: 539161834, counted: yes, estimated: yes, cpu: {file: solver.c, line: 66, binary: solver, threads: 1, cpu-time: 170.266 ms, instructions: 269582126, loaded: 168, stored: 269582160, accesses: 33697791}, precision: fp32, profiled: 170.266 ms, measured: {AMD EPYC: 170.266 ms}}
  - kernel: {name: munmap, l1: 32, cpu: {binary: libc.so.6, threads: 1, cpu-time: 15.396 ms, instructions: 20, loaded: 32, accesses: 4}, precision: fp32, profiled: 15.396 ms, measured: {AMD EPYC: 15.396 ms}}
  - kernel: {name: "[other functions]", flops: {fp64: 9}, l1: 1687410, cpu: {threads: 1, cpu-time: 947 us, fp64.scalar: 1, fp64.128: 4, fp64.256: 4, divides: 1, instructions: 366602, loaded: 839366, stored: 848044, accesses: 216496}, precision: fp64, profiled: 947 us, measured: {AMD EPYC: 947 us}}
measured: {AMD EPYC: 2.276226 s}
