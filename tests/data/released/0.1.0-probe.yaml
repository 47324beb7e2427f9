version: 1
name: NVIDIA H100 80GB HBM3
extends: h100-sxm
source: roofline probe 0.1.0
identity: "cuda, NVIDIA H100 80GB HBM3, 132 units, ECC on, card c28ff740096c, on vm"
type: gpu
link: pcie5x16
ecc: on
units: 132
clock: {value: 1978 MHz, origin: measured, spread: 3.82e-05}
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
  fp64: {value: 33.419 TFLOP/s, origin: measured, spread: 0.000595}
  fp32: {value: 66.563 TFLOP/s, origin: measured, spread: 3.41e-05}
  fp16: {value: 133.19 TFLOP/s, origin: measured, spread: 3.62e-05}
  bf16: {value: 133.2 TFLOP/s, origin: measured, spread: 8.64e-05}
  int32: {value: 33.419 TFLOP/s, origin: measured, spread: 5.21e-05}
  int8: {value: 133.7 TFLOP/s, origin: measured, spread: 0.000126}
  tensor.fp64: {value: 65.978 TFLOP/s, origin: measured, spread: 0.000452}
  tensor.tf32: {value: 492.37 TFLOP/s, origin: measured, spread: 0.0108}
  tensor.fp16: {value: 983.71 TFLOP/s, origin: measured, spread: 0.0082}
  tensor.bf16: {value: 983.81 TFLOP/s, origin: measured, spread: 0.0109}
  tensor.fp8: {value: 1.9736 PFLOP/s, origin: measured, spread: 0.00682}
  tensor.int8: {value: 1.9607 PFLOP/s, origin: measured, spread: 0.00771}
  fp64.no-fma: {value: 16.71 TFLOP/s, origin: measured, spread: 0.000114}
  fp32.no-fma: {value: 33.279 TFLOP/s, origin: measured, spread: 8.25e-05}
  fp64.latency: {value: 4.0629 ns, origin: measured, spread: 0.000175}
  fp32.latency: {value: 2.0528 ns, origin: measured, spread: 0.000134}
  shared.read: {value: 33.28 TB/s, origin: measured, spread: 0.000277}
  l1.read: {value: 32.99 TB/s, origin: measured, spread: 0.000157}
  l2.read: {value: 8534.2 GB/s, origin: measured, spread: 0.00102}
  dram.read: {value: 3215.1 GB/s, origin: measured, spread: 7.39e-05}
  dram.write: {value: 3303.2 GB/s, origin: measured, spread: 7.38e-05}
  dram.copy: {value: 3062.4 GB/s, origin: measured, spread: 0.000124}
  dram.triad: {value: 3081 GB/s, origin: measured, spread: 6.89e-05}
  shared.latency: {value: 11.873 ns, origin: measured, spread: 0.000128}
  l1.latency: {value: 19.94 ns, origin: measured, spread: 7.78e-05}
  l2.latency: {value: 143.23 ns, origin: measured, spread: 0.00581}
  dram.latency: {value: 348.1 ns, origin: measured, spread: 4.6e-05}
  launch.gap: {value: 1.6646 us, origin: measured, spread: 0.000884}
  launch.block: {value: 602.17 ps, origin: measured, spread: 0.000293}
  link.upload: {value: 48.534 GB/s, origin: measured, spread: 0.0192}
  link.download: {value: 53.765 GB/s, origin: measured, spread: 0.0126}
  link.duplex: {value: 62.429 GB/s, origin: measured, spread: 0.0368}
  host.launch: {value: 3.086 us, origin: measured, spread: 0.0659}
  host.wait: {value: 8.7665 us, origin: measured, spread: 0.0638}
  host.copy: {value: 6.0565 us, origin: measured, spread: 0.0213}
  host.upload: {value: 5.5643 GB/s, origin: measured, spread: 0.0199}
  host.download: {value: 11.534 GB/s, origin: measured, spread: 0.0288}
  host.alloc: {value: 39.755 us, origin: measured, spread: 0.0682}
  host.alloc-rate: {value: 23.067 TB/s, origin: measured, spread: 0.0205}
  host.free: {value: 34.282 us, origin: measured, spread: 0.00737}
  host.free-rate: {value: 3419.6 GB/s, origin: measured, spread: 0.0653}
  host.context: {value: 128.79 ms, origin: measured}
  shared.conflicts: {value: 1042.8 GB/s, origin: measured, spread: 0.000141}
  l1.capacity: {value: 222 KiB, origin: measured}
  l2.capacity: {value: 37 MiB, origin: measured}
  link.overlap: {value: 0.95, origin: measured, spread: 0.0152}
  matmul.int8-share: {value: 0.8554, origin: estimated}
  matmul.fp64: {value: 60.1923815067 TFLOP/s, origin: measured, spread: 0.00137}
  matmul.fp32: {value: 51.8002650937 TFLOP/s, origin: measured, spread: 0.00112}
  matmul.tf32: {value: 393.06724833 TFLOP/s, origin: measured, spread: 0.00162}
  matmul.fp16: {value: 751.722627809 TFLOP/s, origin: measured, spread: 0.000777}
  matmul.bf16: {value: 780.01171907 TFLOP/s, origin: measured, spread: 0.00252}
  matmul.fp8: {value: 1.34994653954 PFLOP/s, origin: measured, spread: 0.00217}
  matmul.int8: {value: 1.44761660244 PFLOP/s, origin: measured, spread: 0.00259}
  matmul.side: {value: 4096, origin: measured}
  matmul.call: {value: 10.5701417871 us, origin: measured, spread: 0.00247}
  fft.fp64: {value: 4.57905532797 TFLOP/s, origin: measured, spread: 0.00187}
  fft.fp32: {value: 10.2921581067 TFLOP/s, origin: measured, spread: 0.00179}
  fft.call: {value: 3.33325006068 us, origin: measured, spread: 0.0222}
  fft.plan: {value: 187.034629 ms, origin: measured}
  matmul.plan: {value: 495.603057 ms, origin: measured}
notes:
  runtime: "CUDA 13.0, driver for 13.0"
  date: "2027-01-02T09:25:51Z"
  probe: full
  buffers: 4 GiB
curves:
  read:
    - [4 KiB, 32.571 TB/s]
    - [8 KiB, 32.654 TB/s]
    - [12 KiB, 32.628 TB/s]
    - [16 KiB, 32.711 TB/s]
    - [24 KiB, 32.673 TB/s]
    - [32 KiB, 32.767 TB/s]
    - [48 KiB, 32.702 TB/s]
    - [64 KiB, 32.864 TB/s]
    - [96 KiB, 32.878 TB/s]
    - [128 KiB, 32.888 TB/s]
    - [192 KiB, 32.896 TB/s]
    - [256 KiB, 31.877 TB/s]
    - [384 KiB, 20.229 TB/s]
    - [512 KiB, 16.282 TB/s]
    - [768 KiB, 13.557 TB/s]
    - [1 MiB, 12.042 TB/s]
    - [1.5 MiB, 10.08 TB/s]
    - [2 MiB, 9700.3 GB/s]
    - [3 MiB, 9081.9 GB/s]
    - [4 MiB, 8910.5 GB/s]
    - [6 MiB, 8675.3 GB/s]
    - [8 MiB, 8596.6 GB/s]
    - [12 MiB, 8464.6 GB/s]
    - [16 MiB, 8421.8 GB/s]
    - [24 MiB, 8362.8 GB/s]
    - [32 MiB, 8262.5 GB/s]
    - [48 MiB, 3415.9 GB/s]
    - [64 MiB, 3171.4 GB/s]
    - [96 MiB, 3171.6 GB/s]
    - [128 MiB, 3168.9 GB/s]
    - [192 MiB, 3169.6 GB/s]
    - [256 MiB, 3170.7 GB/s]
    - [512 MiB, 3170.8 GB/s]
    - [1 GiB, 3172.7 GB/s]
  latency:
    - [4 KiB, 19.896 ns]
    - [8 KiB, 19.94 ns]
    - [16 KiB, 20.032 ns]
    - [32 KiB, 20.261 ns]
    - [64 KiB, 20.821 ns]
    - [128 KiB, 22.421 ns]
    - [256 KiB, 91.135 ns]
    - [512 KiB, 143.47 ns]
    - [1 MiB, 143.23 ns]
    - [2 MiB, 162.44 ns]
    - [4 MiB, 154.73 ns]
    - [8 MiB, 153.45 ns]
    - [16 MiB, 156.57 ns]
    - [32 MiB, 166.53 ns]
    - [64 MiB, 346.36 ns]
    - [128 MiB, 347.18 ns]
    - [256 MiB, 348.1 ns]
  in-flight:
    - [66 KiB, 166.27 GB/s]
    - [132 KiB, 335.62 GB/s]
    - [264 KiB, 658.27 GB/s]
    - [528 KiB, 1269.9 GB/s]
    - [1056 KiB, 2182.9 GB/s]
    - [2112 KiB, 2880.2 GB/s]
    - [4224 KiB, 3098.3 GB/s]
  stride:
    - [4 B, 2253.2 GB/s]
    - [8 B, 1843.3 GB/s]
    - [16 B, 1238.6 GB/s]
    - [32 B, 684.76 GB/s]
    - [64 B, 357.97 GB/s]
    - [128 B, 325.27 GB/s]
    - [256 B, 272.07 GB/s]
  upload.pinned:
    - [4 KiB, 553.44 MB/s]
    - [16 KiB, 1.7597 GB/s]
    - [64 KiB, 6.5779 GB/s]
    - [256 KiB, 19.466 GB/s]
    - [1 MiB, 35.622 GB/s]
    - [2 MiB, 41.354 GB/s]
    - [4 MiB, 44.761 GB/s]
    - [8 MiB, 48.303 GB/s]
    - [16 MiB, 47.976 GB/s]
    - [32 MiB, 48.904 GB/s]
    - [64 MiB, 47.319 GB/s]
    - [128 MiB, 47.245 GB/s]
    - [256 MiB, 48.534 GB/s]
  download.pinned:
    - [4 KiB, 589.35 MB/s]
    - [16 KiB, 2.2931 GB/s]
    - [64 KiB, 8.002 GB/s]
    - [256 KiB, 22.244 GB/s]
    - [1 MiB, 39.355 GB/s]
    - [2 MiB, 46.113 GB/s]
    - [4 MiB, 50.418 GB/s]
    - [8 MiB, 52.621 GB/s]
    - [16 MiB, 53.245 GB/s]
    - [32 MiB, 53.463 GB/s]
    - [64 MiB, 53.012 GB/s]
    - [128 MiB, 53.765 GB/s]
    - [256 MiB, 53.104 GB/s]
  upload.pageable:
    - [4 KiB, 534.73 MB/s]
    - [16 KiB, 1.714 GB/s]
    - [64 KiB, 3.2047 GB/s]
    - [256 KiB, 8.0585 GB/s]
    - [1 MiB, 10.158 GB/s]
    - [2 MiB, 11.235 GB/s]
    - [4 MiB, 10.47 GB/s]
    - [8 MiB, 10.419 GB/s]
    - [16 MiB, 7.2861 GB/s]
    - [32 MiB, 5.7778 GB/s]
    - [64 MiB, 5.4733 GB/s]
    - [128 MiB, 5.5643 GB/s]
    - [256 MiB, 5.1727 GB/s]
  download.pageable:
    - [4 KiB, 478 MB/s]
    - [16 KiB, 1.6345 GB/s]
    - [64 KiB, 3.7219 GB/s]
    - [256 KiB, 6.6556 GB/s]
    - [1 MiB, 8.0833 GB/s]
    - [2 MiB, 9.1683 GB/s]
    - [4 MiB, 10.081 GB/s]
    - [8 MiB, 10.73 GB/s]
    - [16 MiB, 11.433 GB/s]
    - [32 MiB, 11.236 GB/s]
    - [64 MiB, 11.534 GB/s]
    - [128 MiB, 11.519 GB/s]
    - [256 MiB, 11.079 GB/s]
