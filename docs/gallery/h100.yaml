# A probe of an H100 SXM through CUDA, with --patterns, for the gallery.
version: 1
name: NVIDIA H100 80GB HBM3
extends: h100-sxm
source: roofline probe 0.1.0
type: gpu
link: pcie5x16
ecc: on
units: 132
clock: {value: 1976.3 MHz, origin: measured, spread: 5.2e-05}
watts: 700 W
memory: 81079 MiB
memory.bus: 5120
memory.rate: 5238 MHz
copy-engines: 3
warp: 32
unit.threads: 2048
unit.blocks: 32
block.threads: 1024
registers: {value: 65536, origin: measured, reported: 65536}
block.registers: 65536
shared.size: 228 KiB
block.shared: 227 KiB
l2.size: 50 MiB
figures:
  fp64: {value: 33.359 TFLOP/s, origin: measured, spread: 0.000293}
  fp32: {value: 66.473 TFLOP/s, origin: measured, spread: 0.000169}
  fp16: {value: 132.99 TFLOP/s, origin: measured, spread: 0.000181}
  bf16: {value: 133.01 TFLOP/s, origin: measured, spread: 0.000209}
  int32: {value: 33.308 TFLOP/s, origin: measured, spread: 2.4e-05}
  int8: {value: 133.49 TFLOP/s, origin: measured, spread: 0.0021}
  tensor.fp64: {value: 65.828 TFLOP/s, origin: measured, spread: 0.00035}
  tensor.tf32: {value: 489.08 TFLOP/s, origin: measured, spread: 0.00308}
  tensor.fp16: {value: 971.46 TFLOP/s, origin: measured, spread: 0.00433}
  tensor.bf16: {value: 981.32 TFLOP/s, origin: measured, spread: 0.000455}
  tensor.fp8: {value: 1.9724 PFLOP/s, origin: measured, spread: 0.000263}
  tensor.int8: {value: 1.9712 PFLOP/s, origin: measured, spread: 0.000871}
  fp64.no-fma: {value: 16.682 TFLOP/s, origin: measured, spread: 0.000325}
  fp32.no-fma: {value: 33.234 TFLOP/s, origin: measured, spread: 0.000201}
  fp64.latency: {value: 4.0548 ns, origin: measured, spread: 1.23e-05}
  fp32.latency: {value: 2.0487 ns, origin: measured, spread: 1.6e-05}
  shared.read: {value: 33.241 TB/s, origin: measured, spread: 0.000137}
  l1.read: {value: 32.87 TB/s, origin: measured, spread: 4.03e-05}
  l2.read: {value: 8511.2 GB/s, origin: measured, spread: 0.000662}
  dram.read: {value: 3214.9 GB/s, origin: measured, spread: 0.000247}
  dram.write: {value: 3303.4 GB/s, origin: measured, spread: 0.000292}
  dram.copy: {value: 3062 GB/s, origin: measured, spread: 0.000395}
  dram.triad: {value: 3079.4 GB/s, origin: measured, spread: 0.000382}
  shared.latency: {value: 11.848 ns, origin: measured, spread: 7.03e-05}
  l1.latency: {value: 19.897 ns, origin: measured}
  l2.latency: {value: 143.48 ns, origin: measured, spread: 0.00508}
  dram.latency: {value: 346.68 ns, origin: measured, spread: 0.00172}
  launch.gap: {value: 1.6443 us, origin: measured, spread: 0.000234}
  launch.block: {value: 601.72 ps, origin: measured, spread: 0.000294}
  link.upload: {value: 54.977 GB/s, origin: measured, spread: 0.00119}
  link.download: {value: 54.678 GB/s, origin: measured, spread: 0.00152}
  link.duplex: {value: 66.759 GB/s, origin: measured, spread: 0.0536}
  host.launch: {value: 2.9616 us, origin: measured, spread: 0.0339}
  host.wait: {value: 8.5165 us, origin: measured, spread: 0.0662}
  host.copy: {value: 5.8465 us, origin: measured, spread: 0.0151}
  host.upload: {value: 7.8884 GB/s, origin: measured, spread: 0.00574}
  host.download: {value: 11.465 GB/s, origin: measured, spread: 0.0064}
  host.alloc: {value: 34.526 us, origin: measured, spread: 0.06}
  host.alloc-rate: {value: 25.465 TB/s, origin: measured, spread: 0.0936}
  host.free: {value: 29.386 us, origin: measured, spread: 0.022}
  host.free-rate: {value: 4211.5 GB/s, origin: measured, spread: 0.041}
  host.context: {value: 154.21 ms, origin: measured}
  shared.conflicts: {value: 1041.8 GB/s, origin: measured, spread: 0.000192}
  l1.capacity: {value: 221 KiB, origin: measured}
  l2.capacity: {value: 37 MiB, origin: measured}
  link.overlap: {value: 0.87, origin: measured, spread: 0.111}
  clock.sustained: {value: 1994.6 MHz, origin: measured, spread: 6.39e-06}
  fp32.sustained: {value: 67.101 TFLOP/s, origin: measured, spread: 4.17e-05}
  fp32.watts: {value: 449.13 W, origin: measured, spread: 4.17e-05}
  fp32.per-watt: {value: 149.4 GFLOP/s, origin: measured, spread: 4.17e-05}
  tensor.fp16.sustained: {value: 851.41 TFLOP/s, origin: measured, spread: 0.00711}
  tensor.fp16.watts: {value: 697.61 W, origin: measured, spread: 0.00711}
  tensor.fp16.per-watt: {value: 1.2205 TFLOP/s, origin: measured, spread: 0.00711}
  dram.sustained: {value: 3214.9 GB/s, origin: measured, spread: 0.000122}
  dram.watts: {value: 691.76 W, origin: measured, spread: 0.000122}
  dram.per-watt: {value: 4.6473 GB/s, origin: measured, spread: 0.000122}
  matmul.int8-share: {value: 0.8711, origin: estimated}
  matmul.fp64: {value: 60.6573805595 TFLOP/s, origin: measured, spread: 0.00157}
  matmul.fp32: {value: 51.8346490972 TFLOP/s, origin: measured, spread: 0.000356}
  matmul.tf32: {value: 371.074717974 TFLOP/s, origin: measured, spread: 0.0182}
  matmul.fp16: {value: 765.028774045 TFLOP/s, origin: measured, spread: 0.000991}
  matmul.bf16: {value: 795.106626615 TFLOP/s, origin: measured, spread: 0.00219}
  matmul.fp8: {value: 1.36118810049 PFLOP/s, origin: measured, spread: 0.00603}
  matmul.int8: {value: 1.46343317348 PFLOP/s, origin: measured, spread: 0.00269}
  matmul.side: {value: 4096, origin: measured}
  matmul.call: {value: 11.1238481123 us, origin: measured, spread: 0.00579}
  fft.fp64: {value: 4.69834901839 TFLOP/s, origin: measured, spread: 0.00127}
  fft.fp32: {value: 9.75724679 TFLOP/s, origin: measured, spread: 0.00229}
  fft.call: {value: 3.25053458167 us, origin: measured, spread: 0.0171}
  fft.plan: {value: 9.11812700002 ms, origin: measured}
  matmul.plan: {value: 114.415228 ms, origin: measured}
notes:
  runtime: "CUDA 13.0, driver for 13.0"
  date: "2027-01-02T09:03:01Z"
  probe: full
  buffers: 4 GiB
patterns:
  "1-D, 32-bit, fast path": 2377.1 GB/s
  "1-D, 32-bit, complete path": 2357.8 GB/s
  "1-D, 128-bit": 3020.9 GB/s
  "2-D, 32-bit, group 64x1": 851.3 GB/s
  "2-D, 32-bit, group 64x2": 1696.3 GB/s
  "2-D, 32-bit, group 64x4": 2359.1 GB/s
  "2-D, 32-bit, group 32x2": 851.25 GB/s
  "2-D, 32-bit, group 16x4": 851.22 GB/s
  "2-D, 32-bit, group 16x16": 2138 GB/s
  "2-D, 32-bit, group 8x8": 851.2 GB/s
  "2-D, 32-bit, group 256x1": 2376 GB/s
  "2-D, 32-bit, group 1x64": 352.3 GB/s
  "2-D, 128-bit, group 64x1": 3022.9 GB/s
  "2-D, 128-bit, group 64x2": 3026.6 GB/s
  "2-D, 128-bit, group 64x4": 3023.5 GB/s
  "2-D, 128-bit, group 32x2": 3026.1 GB/s
  "2-D, 128-bit, group 16x4": 3023.1 GB/s
  "2-D, 128-bit, group 16x16": 3019 GB/s
  "2-D, 128-bit, group 8x8": 2993.8 GB/s
  "2-D, 128-bit, group 256x1": 3022.4 GB/s
  "2-D, 128-bit, group 1x64": 1134.7 GB/s
  uncoalesced: 2365.9 GB/s
  split: 2351.4 GB/s
  "local memory, with bank conflicts": 1041.8 GB/s
  "local memory, without bank conflicts": 33.241 TB/s
curves:
  read:
    - [4 KiB, 32.619 TB/s]
    - [8 KiB, 32.675 TB/s]
    - [12 KiB, 32.624 TB/s]
    - [16 KiB, 32.711 TB/s]
    - [24 KiB, 32.671 TB/s]
    - [32 KiB, 32.687 TB/s]
    - [48 KiB, 32.636 TB/s]
    - [64 KiB, 32.764 TB/s]
    - [96 KiB, 32.776 TB/s]
    - [128 KiB, 32.785 TB/s]
    - [192 KiB, 32.789 TB/s]
    - [256 KiB, 31.619 TB/s]
    - [384 KiB, 20.524 TB/s]
    - [512 KiB, 16.179 TB/s]
    - [768 KiB, 13.559 TB/s]
    - [1 MiB, 12.074 TB/s]
    - [1.5 MiB, 10.043 TB/s]
    - [2 MiB, 9646 GB/s]
    - [3 MiB, 9109.4 GB/s]
    - [4 MiB, 8958.7 GB/s]
    - [6 MiB, 8689.5 GB/s]
    - [8 MiB, 8581.4 GB/s]
    - [12 MiB, 8470.9 GB/s]
    - [16 MiB, 8415.9 GB/s]
    - [24 MiB, 8316.8 GB/s]
    - [32 MiB, 8260.2 GB/s]
    - [48 MiB, 3400.5 GB/s]
    - [64 MiB, 3181.2 GB/s]
    - [96 MiB, 3171.6 GB/s]
    - [128 MiB, 3170.7 GB/s]
    - [192 MiB, 3171.1 GB/s]
    - [256 MiB, 3171 GB/s]
    - [512 MiB, 3171.1 GB/s]
    - [1 GiB, 3174.9 GB/s]
  latency:
    - [4 KiB, 19.852 ns]
    - [8 KiB, 19.897 ns]
    - [16 KiB, 19.995 ns]
    - [32 KiB, 20.219 ns]
    - [64 KiB, 20.788 ns]
    - [128 KiB, 22.418 ns]
    - [256 KiB, 91.016 ns]
    - [512 KiB, 143.92 ns]
    - [1 MiB, 143.48 ns]
    - [2 MiB, 161.75 ns]
    - [4 MiB, 156.56 ns]
    - [8 MiB, 153.87 ns]
    - [16 MiB, 157.33 ns]
    - [32 MiB, 165.15 ns]
    - [64 MiB, 347.62 ns]
    - [128 MiB, 346.29 ns]
    - [256 MiB, 346.68 ns]
  in-flight:
    - [66 KiB, 165.45 GB/s]
    - [132 KiB, 333.78 GB/s]
    - [264 KiB, 655.36 GB/s]
    - [528 KiB, 1266.7 GB/s]
    - [1056 KiB, 2186.8 GB/s]
    - [2112 KiB, 2874 GB/s]
    - [4224 KiB, 3092.7 GB/s]
  stride:
    - [4 B, 2252.6 GB/s]
    - [8 B, 1842.8 GB/s]
    - [16 B, 1236.8 GB/s]
    - [32 B, 685.51 GB/s]
    - [64 B, 357.1 GB/s]
    - [128 B, 325.87 GB/s]
    - [256 B, 269.35 GB/s]
  upload.pinned:
    - [4 KiB, 584.56 MB/s]
    - [16 KiB, 1.8964 GB/s]
    - [64 KiB, 6.8638 GB/s]
    - [256 KiB, 19.808 GB/s]
    - [1 MiB, 37.645 GB/s]
    - [2 MiB, 44.742 GB/s]
    - [4 MiB, 49.297 GB/s]
    - [8 MiB, 52.075 GB/s]
    - [16 MiB, 53.283 GB/s]
    - [32 MiB, 54.272 GB/s]
    - [64 MiB, 54.977 GB/s]
    - [128 MiB, 54.911 GB/s]
    - [256 MiB, 54.787 GB/s]
  download.pinned:
    - [4 KiB, 593.37 MB/s]
    - [16 KiB, 2.325 GB/s]
    - [64 KiB, 8.2012 GB/s]
    - [256 KiB, 22.601 GB/s]
    - [1 MiB, 39.791 GB/s]
    - [2 MiB, 46.24 GB/s]
    - [4 MiB, 50.42 GB/s]
    - [8 MiB, 52.659 GB/s]
    - [16 MiB, 53.971 GB/s]
    - [32 MiB, 54.648 GB/s]
    - [64 MiB, 54.185 GB/s]
    - [128 MiB, 54.678 GB/s]
    - [256 MiB, 51.411 GB/s]
  upload.pageable:
    - [4 KiB, 548.99 MB/s]
    - [16 KiB, 1.7558 GB/s]
    - [64 KiB, 3.8045 GB/s]
    - [256 KiB, 7.9638 GB/s]
    - [1 MiB, 10.012 GB/s]
    - [2 MiB, 10.689 GB/s]
    - [4 MiB, 10.092 GB/s]
    - [8 MiB, 8.9531 GB/s]
    - [16 MiB, 7.4122 GB/s]
    - [32 MiB, 7.3409 GB/s]
    - [64 MiB, 7.5701 GB/s]
    - [128 MiB, 7.8884 GB/s]
    - [256 MiB, 7.7211 GB/s]
  download.pageable:
    - [4 KiB, 471.37 MB/s]
    - [16 KiB, 1.6019 GB/s]
    - [64 KiB, 3.6105 GB/s]
    - [256 KiB, 6.4212 GB/s]
    - [1 MiB, 7.2591 GB/s]
    - [2 MiB, 8.0991 GB/s]
    - [4 MiB, 8.9124 GB/s]
    - [8 MiB, 9.3464 GB/s]
    - [16 MiB, 9.6373 GB/s]
    - [32 MiB, 9.9848 GB/s]
    - [64 MiB, 10.173 GB/s]
    - [128 MiB, 10.638 GB/s]
    - [256 MiB, 11.465 GB/s]
