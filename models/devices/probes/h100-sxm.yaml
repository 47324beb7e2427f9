version: 1
extends: h100-sxm
source: roofline probe 0.1.0
figures:
  fp64: {value: 33.437 TFLOP/s, origin: measured, spread: 2.6e-05}
  fp32: {value: 66.576 TFLOP/s, origin: measured, spread: 1.2e-05}
  fp16: {value: 133.2 TFLOP/s, origin: measured, spread: 1.8e-05}
  bf16: {value: 133.21 TFLOP/s, origin: measured, spread: 2.81e-05}
  int32: {value: 33.373 TFLOP/s, origin: measured, spread: 8.2e-05}
  int8: {value: 133.75 TFLOP/s, origin: measured, spread: 2.01e-05}
  tensor.fp64: {value: 65.858 TFLOP/s, origin: measured, spread: 0.000704}
  tensor.tf32: {value: 493.13 TFLOP/s, origin: measured, spread: 0.000418}
  tensor.fp16: {value: 985.18 TFLOP/s, origin: measured, spread: 0.000605}
  tensor.bf16: {value: 985.81 TFLOP/s, origin: measured, spread: 0.00107}
  tensor.fp8: {value: 1.9747 PFLOP/s, origin: measured, spread: 4.43e-05}
  tensor.int8: {value: 1.9732 PFLOP/s, origin: measured, spread: 6.16e-05}
  fp64.no-fma: {value: 16.718 TFLOP/s, origin: measured, spread: 1.8e-05}
  fp32.no-fma: {value: 33.288 TFLOP/s, origin: measured, spread: 1e-05}
  fp64.latency: {value: 4.0547 ns, origin: measured, spread: 6.16e-06}
  fp32.latency: {value: 2.0442 ns, origin: measured, spread: 6.03e-06}
  shared.read: {value: 33.308 TB/s, origin: measured, spread: 2.22e-05}
  l1.read: {value: 32.916 TB/s, origin: measured, spread: 0.000639}
  l2.read: {value: 8100.8 GB/s, origin: measured, spread: 0.00101}
  dram.read: {value: 3215.3 GB/s, origin: measured, spread: 9.38e-05}
  dram.write: {value: 3304.2 GB/s, origin: measured, spread: 0.000125}
  dram.copy: {value: 3063.3 GB/s, origin: measured, spread: 0.000264}
  dram.triad: {value: 3082.6 GB/s, origin: measured, spread: 0.000161}
  shared.latency: {value: 11.84 ns, origin: measured, spread: 3.47e-05}
  l1.latency: {value: 19.893 ns, origin: measured, spread: 8.62e-06}
  l2.latency: {value: 141.96 ns, origin: measured, spread: 0.00028}
  dram.latency: {value: 345.45 ns, origin: measured, spread: 0.000443}
  special: {value: 4.1505 TOP/s, origin: measured, spread: 3.2e-05}
  atomics.shared: {value: 2.4459 TOP/s, origin: measured, spread: 2.45e-05}
  atomics.global: {value: 89.042 GOP/s, origin: measured, spread: 7.6e-05}
  atomics.shared.contended: {value: 25.24 ps, origin: measured, spread: 0.000151}
  atomics.global.contended: {value: 732.8 ps, origin: measured, spread: 0.000135}
  l2.random: {value: 137.11 GOP/s, origin: measured, spread: 0.000238}
  dram.random: {value: 32.466 GOP/s, origin: measured, spread: 0.000188}
  launch.block: {value: 602.36 ps, origin: measured, spread: 0.000171}
  shared.conflicts: {value: 1044.8 GB/s, origin: measured, spread: 6.13e-06}
  l1.capacity: {value: 221 KiB, origin: measured}
  l2.capacity: {value: 38 MiB, origin: measured}
  tensor.fp16.half-sums: {value: 983.76 TFLOP/s, origin: measured, spread: 0.0031}
  tensor.fp8.half-sums: {value: 1.9755 PFLOP/s, origin: measured, spread: 2.76e-05}
  tensor.tf32.sparse: {value: 985.41 TFLOP/s, origin: measured, spread: 0.000656}
  tensor.fp16.sparse: {value: 1.9679 PFLOP/s, origin: measured, spread: 0.0024}
  tensor.bf16.sparse: {value: 1.9714 PFLOP/s, origin: measured, spread: 8.46e-05}
  tensor.fp8.sparse: {value: 3.9404 PFLOP/s, origin: measured, spread: 8.9e-05}
  tensor.int8.sparse: {value: 3.9384 PFLOP/s, origin: measured, spread: 0.00819}
  matmul.fp64: {value: 58.7072976972 TFLOP/s, origin: measured, spread: 0.000759}
  matmul.fp32: {value: 51.4879146826 TFLOP/s, origin: measured, spread: 0.000324}
  matmul.tf32: {value: 384.557361221 TFLOP/s, origin: measured, spread: 0.00145}
  matmul.fp16: {value: 732.46529082 TFLOP/s, origin: measured, spread: 0.00359}
  matmul.bf16: {value: 766.29138792 TFLOP/s, origin: measured, spread: 0.00172}
  matmul.fp8: {value: 1.32942625882 PFLOP/s, origin: measured, spread: 0.00274}
  matmul.int8: {value: 1.42193911344 PFLOP/s, origin: measured, spread: 0.00203}
  matmul.side: {value: 4096, origin: measured}
  fft.fp64: {value: 4.712963907 TFLOP/s, origin: measured, spread: 0.000624}
  fft.fp32: {value: 10.4011561586 TFLOP/s, origin: measured, spread: 0.00102}
notes:
  runtime: "CUDA 13.0, driver for 13.0"
  date: "2027-01-04T14:09:30Z"
  probe: full
  buffers: 4 GiB
curves:
  read:
    - [4 KiB, 32.641 TB/s]
    - [8 KiB, 32.69 TB/s]
    - [12 KiB, 32.642 TB/s]
    - [16 KiB, 32.719 TB/s]
    - [24 KiB, 32.681 TB/s]
    - [32 KiB, 32.723 TB/s]
    - [48 KiB, 32.665 TB/s]
    - [64 KiB, 32.791 TB/s]
    - [96 KiB, 32.799 TB/s]
    - [128 KiB, 32.8 TB/s]
    - [192 KiB, 32.8 TB/s]
    - [256 KiB, 31.674 TB/s]
    - [384 KiB, 20.116 TB/s]
    - [512 KiB, 17.106 TB/s]
    - [768 KiB, 13.486 TB/s]
    - [1 MiB, 11.929 TB/s]
    - [1.5 MiB, 9694.5 GB/s]
    - [2 MiB, 9326.9 GB/s]
    - [3 MiB, 8690.4 GB/s]
    - [4 MiB, 8538.3 GB/s]
    - [6 MiB, 8242.6 GB/s]
    - [8 MiB, 8157.1 GB/s]
    - [12 MiB, 8017.9 GB/s]
    - [16 MiB, 7992.4 GB/s]
    - [24 MiB, 7916.5 GB/s]
    - [32 MiB, 7832.8 GB/s]
    - [48 MiB, 3363.2 GB/s]
    - [64 MiB, 3172.1 GB/s]
    - [96 MiB, 3167.7 GB/s]
    - [128 MiB, 3174.7 GB/s]
    - [192 MiB, 3171.5 GB/s]
    - [256 MiB, 3175.4 GB/s]
    - [512 MiB, 3170.1 GB/s]
    - [1 GiB, 3171.1 GB/s]
  latency:
    - [4 KiB, 19.85 ns]
    - [8 KiB, 19.893 ns]
    - [16 KiB, 19.987 ns]
    - [32 KiB, 20.206 ns]
    - [64 KiB, 20.757 ns]
    - [128 KiB, 22.322 ns]
    - [256 KiB, 89.64 ns]
    - [512 KiB, 141.63 ns]
    - [1 MiB, 141.96 ns]
    - [2 MiB, 162.5 ns]
    - [4 MiB, 153.3 ns]
    - [8 MiB, 152 ns]
    - [16 MiB, 155.82 ns]
    - [32 MiB, 164.15 ns]
    - [64 MiB, 347.11 ns]
    - [128 MiB, 345.83 ns]
    - [256 MiB, 345.45 ns]
  in-flight:
    - [66 KiB, 165.43 GB/s]
    - [132 KiB, 334.03 GB/s]
    - [264 KiB, 656.46 GB/s]
    - [528 KiB, 1266 GB/s]
    - [1056 KiB, 2181.7 GB/s]
    - [2112 KiB, 2881.6 GB/s]
    - [4224 KiB, 3093.2 GB/s]
  stride:
    - [4 B, 2252 GB/s]
    - [8 B, 1843.6 GB/s]
    - [16 B, 1238 GB/s]
    - [32 B, 685.12 GB/s]
    - [64 B, 356.95 GB/s]
    - [128 B, 325.97 GB/s]
    - [256 B, 274.5 GB/s]
