version: 1
extends: h100-sxm
source: roofline probe 0.1.0
figures:
  fp64: {value: 33.418 TFLOP/s, origin: measured, spread: 4.39e-05}
  fp32: {value: 66.537 TFLOP/s, origin: measured, spread: 7.63e-05}
  fp16: {value: 133.05 TFLOP/s, origin: measured, spread: 8.41e-05}
  bf16: {value: 133.08 TFLOP/s, origin: measured, spread: 0.000144}
  int32: {value: 33.423 TFLOP/s, origin: measured, spread: 2.4e-05}
  int8: {value: 133.69 TFLOP/s, origin: measured, spread: 4.39e-05}
  tensor.fp64: {value: 65.808 TFLOP/s, origin: measured, spread: 0.000403}
  tensor.tf32: {value: 492.41 TFLOP/s, origin: measured, spread: 0.000338}
  tensor.fp16: {value: 982.15 TFLOP/s, origin: measured, spread: 0.000375}
  tensor.bf16: {value: 983.96 TFLOP/s, origin: measured, spread: 0.000531}
  tensor.fp8: {value: 1.9725 PFLOP/s, origin: measured, spread: 0.000171}
  tensor.int8: {value: 1.9701 PFLOP/s, origin: measured, spread: 0.000251}
  fp64.no-fma: {value: 16.707 TFLOP/s, origin: measured, spread: 9.98e-05}
  fp32.no-fma: {value: 33.268 TFLOP/s, origin: measured, spread: 3.21e-05}
  fp64.latency: {value: 4.0559 ns, origin: measured, spread: 8.49e-06}
  fp32.latency: {value: 2.0505 ns, origin: measured, spread: 1.83e-05}
  shared.read: {value: 33.279 TB/s, origin: measured, spread: 0.00019}
  l1.read: {value: 32.978 TB/s, origin: measured, spread: 7.23e-05}
  l2.read: {value: 8509.3 GB/s, origin: measured, spread: 0.000387}
  dram.read: {value: 3213.6 GB/s, origin: measured, spread: 0.000694}
  dram.write: {value: 3304.1 GB/s, origin: measured, spread: 6.16e-05}
  dram.copy: {value: 3063.8 GB/s, origin: measured, spread: 0.00012}
  dram.triad: {value: 3079.2 GB/s, origin: measured, spread: 0.000505}
  shared.latency: {value: 11.847 ns, origin: measured, spread: 9.37e-05}
  l1.latency: {value: 19.9 ns, origin: measured, spread: 8.66e-06}
  l2.latency: {value: 143.29 ns, origin: measured, spread: 0.0057}
  dram.latency: {value: 347.78 ns, origin: measured, spread: 0.000507}
  special: {value: 4.1504 TOP/s, origin: measured, spread: 2.4e-05}
  atomics.shared: {value: 2.4285 TOP/s, origin: measured, spread: 1.63e-05}
  atomics.global: {value: 89.108 GOP/s, origin: measured, spread: 8.45e-05}
  atomics.shared.contended: {value: 25.237 ps, origin: measured, spread: 0.000352}
  atomics.global.contended: {value: 732.28 ps, origin: measured, spread: 0.000242}
  l2.random: {value: 137.41 GOP/s, origin: measured, spread: 0.000103}
  dram.random: {value: 32.484 GOP/s, origin: measured, spread: 0.00115}
  launch.block: {value: 602.31 ps, origin: measured, spread: 0.000196}
  shared.conflicts: {value: 1044.1 GB/s, origin: measured, spread: 5.23e-05}
  l1.capacity: {value: 222 KiB, origin: measured}
  l2.capacity: {value: 37 MiB, origin: measured}
  tensor.fp16.half-sums: {value: 984.63 TFLOP/s, origin: measured, spread: 0.000306}
  tensor.fp8.half-sums: {value: 1.9738 PFLOP/s, origin: measured, spread: 0.000272}
  tensor.tf32.sparse: {value: 983.39 TFLOP/s, origin: measured, spread: 0.000771}
  tensor.fp16.sparse: {value: 1.951 PFLOP/s, origin: measured, spread: 0.00128}
  tensor.bf16.sparse: {value: 1.9674 PFLOP/s, origin: measured, spread: 0.000649}
  tensor.fp8.sparse: {value: 3.9428 PFLOP/s, origin: measured, spread: 0.00041}
  tensor.int8.sparse: {value: 3.9377 PFLOP/s, origin: measured, spread: 0.000435}
  matmul.fp64: {value: 58.2186909874 TFLOP/s, origin: measured, spread: 0.000386}
  matmul.fp32: {value: 52.1075812611 TFLOP/s, origin: measured, spread: 0.00317}
  matmul.tf32: {value: 380.11250006 TFLOP/s, origin: measured, spread: 0.00289}
  matmul.fp16: {value: 725.24262485 TFLOP/s, origin: measured, spread: 0.000816}
  matmul.bf16: {value: 757.389632701 TFLOP/s, origin: measured, spread: 0.000331}
  matmul.fp8: {value: 1.2961746324 PFLOP/s, origin: measured, spread: 0.0033}
  matmul.int8: {value: 1.39709426367 PFLOP/s, origin: measured, spread: 0.00106}
  matmul.side: {value: 4096, origin: measured}
  fft.fp64: {value: 4.66391798331 TFLOP/s, origin: measured, spread: 0.00161}
  fft.fp32: {value: 10.3197732786 TFLOP/s, origin: measured, spread: 0.00127}
notes:
  runtime: "CUDA 13.0, driver for 13.0"
  date: "2027-01-04T15:15:22Z"
  probe: full
  buffers: 4 GiB
curves:
  read:
    - [4 KiB, 32.654 TB/s]
    - [8 KiB, 32.709 TB/s]
    - [12 KiB, 32.653 TB/s]
    - [16 KiB, 32.751 TB/s]
    - [24 KiB, 32.573 TB/s]
    - [32 KiB, 32.715 TB/s]
    - [48 KiB, 32.644 TB/s]
    - [64 KiB, 32.804 TB/s]
    - [96 KiB, 32.825 TB/s]
    - [128 KiB, 32.835 TB/s]
    - [192 KiB, 32.835 TB/s]
    - [256 KiB, 31.77 TB/s]
    - [384 KiB, 20.137 TB/s]
    - [512 KiB, 15.961 TB/s]
    - [768 KiB, 13.331 TB/s]
    - [1 MiB, 11.831 TB/s]
    - [1.5 MiB, 9989 GB/s]
    - [2 MiB, 9595 GB/s]
    - [3 MiB, 8989.3 GB/s]
    - [4 MiB, 8879.6 GB/s]
    - [6 MiB, 8609.2 GB/s]
    - [8 MiB, 8536.4 GB/s]
    - [12 MiB, 8418.6 GB/s]
    - [16 MiB, 8383.8 GB/s]
    - [24 MiB, 8303.9 GB/s]
    - [32 MiB, 8236.3 GB/s]
    - [48 MiB, 3411.9 GB/s]
    - [64 MiB, 3182.4 GB/s]
    - [96 MiB, 3170.5 GB/s]
    - [128 MiB, 3176.7 GB/s]
    - [192 MiB, 3172.5 GB/s]
    - [256 MiB, 3170.3 GB/s]
    - [512 MiB, 3172.8 GB/s]
    - [1 GiB, 3173.8 GB/s]
  latency:
    - [4 KiB, 19.852 ns]
    - [8 KiB, 19.9 ns]
    - [16 KiB, 19.996 ns]
    - [32 KiB, 20.218 ns]
    - [64 KiB, 20.788 ns]
    - [128 KiB, 22.416 ns]
    - [256 KiB, 89.271 ns]
    - [512 KiB, 143.23 ns]
    - [1 MiB, 143.29 ns]
    - [2 MiB, 160.43 ns]
    - [4 MiB, 153.97 ns]
    - [8 MiB, 153.14 ns]
    - [16 MiB, 157.53 ns]
    - [32 MiB, 166.34 ns]
    - [64 MiB, 347.13 ns]
    - [128 MiB, 347.52 ns]
    - [256 MiB, 347.78 ns]
  in-flight:
    - [66 KiB, 165.46 GB/s]
    - [132 KiB, 333.54 GB/s]
    - [264 KiB, 657.35 GB/s]
    - [528 KiB, 1265.7 GB/s]
    - [1056 KiB, 2180.7 GB/s]
    - [2112 KiB, 2880.4 GB/s]
    - [4224 KiB, 3093.3 GB/s]
  stride:
    - [4 B, 2253.8 GB/s]
    - [8 B, 1844.2 GB/s]
    - [16 B, 1237.7 GB/s]
    - [32 B, 686.58 GB/s]
    - [64 B, 356.98 GB/s]
    - [128 B, 325.49 GB/s]
    - [256 B, 270.53 GB/s]
