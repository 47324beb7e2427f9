version: 1
extends: h200-sxm
source: roofline probe 0.1.0
figures:
  fp64: {value: 33.404 TFLOP/s, origin: measured, spread: 0.00147}
  fp32: {value: 66.522 TFLOP/s, origin: measured, spread: 0.00124}
  fp16: {value: 132.97 TFLOP/s, origin: measured, spread: 0.000356}
  bf16: {value: 133.05 TFLOP/s, origin: measured, spread: 0.00034}
  int32: {value: 33.421 TFLOP/s, origin: measured, spread: 8.98e-05}
  int8: {value: 133.67 TFLOP/s, origin: measured, spread: 3.78e-05}
  tensor.fp64: {value: 65.55 TFLOP/s, origin: measured, spread: 0.00134}
  tensor.tf32: {value: 485.24 TFLOP/s, origin: measured, spread: 0.000116}
  tensor.fp16: {value: 971.4 TFLOP/s, origin: measured, spread: 0.0049}
  tensor.bf16: {value: 970.54 TFLOP/s, origin: measured, spread: 0.00112}
  tensor.fp8: {value: 1.9509 PFLOP/s, origin: measured, spread: 0.000586}
  tensor.int8: {value: 1.9427 PFLOP/s, origin: measured, spread: 0.000515}
  fp64.no-fma: {value: 16.699 TFLOP/s, origin: measured, spread: 0.00136}
  fp32.no-fma: {value: 33.262 TFLOP/s, origin: measured, spread: 0.00106}
  fp64.latency: {value: 4.0555 ns, origin: measured, spread: 1.27e-05}
  fp32.latency: {value: 2.0502 ns, origin: measured, spread: 2.43e-05}
  shared.read: {value: 33.249 TB/s, origin: measured, spread: 0.000725}
  l1.read: {value: 32.921 TB/s, origin: measured, spread: 0.00133}
  l2.read: {value: 9981.5 GB/s, origin: measured, spread: 0.000998}
  dram.read: {value: 4695.5 GB/s, origin: measured, spread: 0.000969}
  dram.write: {value: 4707.9 GB/s, origin: measured, spread: 0.000147}
  dram.copy: {value: 4267.2 GB/s, origin: measured, spread: 0.000827}
  dram.triad: {value: 4415 GB/s, origin: measured, spread: 0.000471}
  shared.latency: {value: 11.843 ns, origin: measured, spread: 4.64e-05}
  l1.latency: {value: 19.901 ns, origin: measured, spread: 5.18e-05}
  l2.latency: {value: 143.37 ns, origin: measured, spread: 0.000148}
  dram.latency: {value: 345.27 ns, origin: measured, spread: 0.00552}
  special: {value: 4.1479 TOP/s, origin: measured, spread: 4e-05}
  atomics.shared: {value: 2.4245 TOP/s, origin: measured, spread: 0.000147}
  atomics.global: {value: 104.18 GOP/s, origin: measured, spread: 0.0003}
  atomics.shared.contended: {value: 25.347 ps, origin: measured, spread: 0.000369}
  atomics.global.contended: {value: 738.61 ps, origin: measured, spread: 3.21e-05}
  l2.random: {value: 160.56 GOP/s, origin: measured, spread: 0.000765}
  dram.random: {value: 43.847 GOP/s, origin: measured, spread: 0.000558}
  launch.block: {value: 602 ps, origin: measured, spread: 0.000196}
  shared.conflicts: {value: 1043 GB/s, origin: measured, spread: 0.00102}
  l1.capacity: {value: 220 KiB, origin: measured}
  l2.capacity: {value: 41 MiB, origin: measured}
  tensor.fp16.half-sums: {value: 972.34 TFLOP/s, origin: measured, spread: 0.00635}
  tensor.fp8.half-sums: {value: 1.9518 PFLOP/s, origin: measured, spread: 0.00125}
  tensor.tf32.sparse: {value: 967.41 TFLOP/s, origin: measured, spread: 0.00114}
  tensor.fp16.sparse: {value: 1.9194 PFLOP/s, origin: measured, spread: 0.000885}
  tensor.bf16.sparse: {value: 1.9439 PFLOP/s, origin: measured, spread: 0.00375}
  tensor.fp8.sparse: {value: 3.8977 PFLOP/s, origin: measured, spread: 0.000822}
  tensor.int8.sparse: {value: 3.8639 PFLOP/s, origin: measured, spread: 0.000789}
  matmul.fp64: {value: 57.1010174681 TFLOP/s, origin: measured, spread: 0.00592}
  matmul.fp32: {value: 50.4868571358 TFLOP/s, origin: measured, spread: 0.0169}
  matmul.tf32: {value: 379.957816408 TFLOP/s, origin: measured, spread: 0.0108}
  matmul.fp16: {value: 714.306659328 TFLOP/s, origin: measured, spread: 0.0109}
  matmul.bf16: {value: 751.920020137 TFLOP/s, origin: measured, spread: 0.00684}
  matmul.fp8: {value: 1.29383190571 PFLOP/s, origin: measured, spread: 0.00279}
  matmul.int8: {value: 1.43136954346 PFLOP/s, origin: measured, spread: 0.00314}
  matmul.side: {value: 4096, origin: measured}
  fft.fp64: {value: 5.32524925514 TFLOP/s, origin: measured, spread: 0.000314}
  fft.fp32: {value: 11.9552299246 TFLOP/s, origin: measured, spread: 0.00122}
notes:
  runtime: "CUDA 13.0, driver for 13.0"
  date: "2027-01-04T14:24:56Z"
  probe: full
  buffers: 4 GiB
curves:
  read:
    - [4 KiB, 32.646 TB/s]
    - [8 KiB, 32.702 TB/s]
    - [12 KiB, 32.643 TB/s]
    - [16 KiB, 32.74 TB/s]
    - [24 KiB, 32.557 TB/s]
    - [32 KiB, 32.69 TB/s]
    - [48 KiB, 32.622 TB/s]
    - [64 KiB, 32.649 TB/s]
    - [96 KiB, 32.674 TB/s]
    - [128 KiB, 32.681 TB/s]
    - [192 KiB, 32.687 TB/s]
    - [256 KiB, 31.631 TB/s]
    - [384 KiB, 20.74 TB/s]
    - [512 KiB, 20.738 TB/s]
    - [768 KiB, 15.656 TB/s]
    - [1 MiB, 15.319 TB/s]
    - [1.5 MiB, 12.255 TB/s]
    - [2 MiB, 11.815 TB/s]
    - [3 MiB, 10.851 TB/s]
    - [4 MiB, 10.603 TB/s]
    - [6 MiB, 10.163 TB/s]
    - [8 MiB, 10.073 TB/s]
    - [12 MiB, 9902.8 GB/s]
    - [16 MiB, 9839.5 GB/s]
    - [24 MiB, 9717 GB/s]
    - [32 MiB, 9624.3 GB/s]
    - [48 MiB, 5633.9 GB/s]
    - [64 MiB, 4729.6 GB/s]
    - [96 MiB, 4699.6 GB/s]
    - [128 MiB, 4701.8 GB/s]
    - [192 MiB, 4701.6 GB/s]
    - [256 MiB, 4703.1 GB/s]
    - [512 MiB, 4702.6 GB/s]
    - [1 GiB, 4703.5 GB/s]
  latency:
    - [4 KiB, 19.851 ns]
    - [8 KiB, 19.901 ns]
    - [16 KiB, 20.002 ns]
    - [32 KiB, 20.222 ns]
    - [64 KiB, 20.771 ns]
    - [128 KiB, 22.33 ns]
    - [256 KiB, 90.138 ns]
    - [512 KiB, 142.91 ns]
    - [1 MiB, 143.37 ns]
    - [2 MiB, 162.47 ns]
    - [4 MiB, 152.96 ns]
    - [8 MiB, 150.9 ns]
    - [16 MiB, 155.5 ns]
    - [32 MiB, 160.34 ns]
    - [64 MiB, 347.3 ns]
    - [128 MiB, 347.15 ns]
    - [256 MiB, 345.27 ns]
  in-flight:
    - [66 KiB, 164.86 GB/s]
    - [132 KiB, 334.18 GB/s]
    - [264 KiB, 665.06 GB/s]
    - [528 KiB, 1297 GB/s]
    - [1056 KiB, 2417.8 GB/s]
    - [2112 KiB, 3907.4 GB/s]
    - [4224 KiB, 4501.9 GB/s]
  stride:
    - [4 B, 2439.9 GB/s]
    - [8 B, 2240 GB/s]
    - [16 B, 1650.4 GB/s]
    - [32 B, 982.79 GB/s]
    - [64 B, 519.58 GB/s]
    - [128 B, 449.07 GB/s]
    - [256 B, 375.9 GB/s]
