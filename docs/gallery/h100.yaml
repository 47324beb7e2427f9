# A probe of an H100 SXM through CUDA, with --patterns, for the gallery.
version: 1
name: NVIDIA H100 80GB HBM3
extends: h100-sxm
source: roofline probe 0.1.0
type: gpu
link: pcie5x16
ecc: on
units: 132
clock: {value: 1993.55822636 MHz, origin: measured, spread: 0.00812}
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
  fp64: {value: 33.6893413769 TFLOP/s, origin: measured, spread: 0.00791}
  fp32: {value: 67.0772095794 TFLOP/s, origin: measured, spread: 0.00762}
  fp16: {value: 115.548528128 TFLOP/s, origin: measured, spread: 0.00758}
  bf16: {value: 115.097820202 TFLOP/s, origin: measured, spread: 0.00313}
  int32: {value: 33.6912478324 TFLOP/s, origin: measured, spread: 0.00734}
  int8: {value: 133.734112206 TFLOP/s, origin: measured, spread: 0.000106}
  tensor.fp64: {value: 65.2185365899 TFLOP/s, origin: measured, spread: 0.00332}
  tensor.tf32: {value: 486.392363641 TFLOP/s, origin: measured, spread: 0.000558}
  tensor.fp16: {value: 908.509793661 TFLOP/s, origin: measured, spread: 0.00162}
  tensor.bf16: {value: 953.061109052 TFLOP/s, origin: measured, spread: 0.000837}
  tensor.fp8: {value: 1.92669921526 PFLOP/s, origin: measured, spread: 0.0017}
  tensor.int8: {value: 1.94659299274 PFLOP/s, origin: measured, spread: 0.00529}
  fp64.no-fma: {value: 16.7179705107 TFLOP/s, origin: measured, spread: 0.000508}
  fp32.no-fma: {value: 33.284161687 TFLOP/s, origin: measured, spread: 0.000147}
  fp64.latency: {value: 4.05475012958 ns, origin: measured, spread: 0.000992}
  fp32.latency: {value: 2.04863284155 ns, origin: measured, spread: 0.000804}
  shared.read: {value: 33.5150520245 TB/s, origin: measured, spread: 0.000402}
  l1.read: {value: 33.1457063313 TB/s, origin: measured, spread: 0.000717}
  l2.read: {value: 8915.18925239 GB/s, origin: measured, spread: 0.000546}
  dram.read: {value: 3193.189262 GB/s, origin: measured, spread: 0.000166}
  dram.write: {value: 3302.0096404 GB/s, origin: measured, spread: 9.85e-05}
  dram.copy: {value: 2998.06188914 GB/s, origin: measured, spread: 0.000238}
  dram.triad: {value: 3021.01659853 GB/s, origin: measured, spread: 0.000332}
  shared.latency: {value: 11.9076362994 ns, origin: measured, spread: 4.72e-05}
  l1.latency: {value: 19.9830337554 ns, origin: measured, spread: 7.8e-05}
  l2.latency: {value: 166.120007634 ns, origin: measured, spread: 0.000932}
  dram.latency: {value: 352.518749423 ns, origin: measured, spread: 5.32e-05}
  launch.gap: {value: 1.62163197994 us, origin: measured, spread: 0.000868}
  launch.block: {value: 602.06995179 ps, origin: measured, spread: 9.78e-05}
  link.upload: {value: 46.0150955518 GB/s, origin: measured, spread: 0.0228}
  link.download: {value: 50.9273193913 GB/s, origin: measured, spread: 0.0232}
  link.duplex: {value: 60.3301325953 GB/s, origin: measured, spread: 0.0285}
  host.launch: {value: 3.333844 us, origin: measured, spread: 0.0265}
  host.wait: {value: 9.25349999825 us, origin: measured, spread: 0.0786}
  host.copy: {value: 6.55200000033 us, origin: measured, spread: 0.0208}
  host.upload: {value: 6.49799203709 GB/s, origin: measured, spread: 0.0131}
  host.download: {value: 10.7410949168 GB/s, origin: measured, spread: 0.00527}
  host.alloc: {value: 43.4929999997 us, origin: measured, spread: 0.0732}
  host.alloc-rate: {value: 23.2348696567 TB/s, origin: measured, spread: 0.069}
  host.free: {value: 34.2960000026 us, origin: measured, spread: 0.0145}
  host.free-rate: {value: 3220.73319244 GB/s, origin: measured, spread: 0.0262}
  host.context: {value: 114.719044 ms, origin: measured}
  shared.conflicts: {value: 1051.42299866 GB/s, origin: measured, spread: 0.000352}
  l1.capacity: {value: 718 KiB, origin: measured}
  l2.capacity: {value: 91094 KiB, origin: measured}
  link.overlap: {value: 1, origin: measured, spread: 0.00149}
  matmul.fp64: {value: 60.4031656456 TFLOP/s, origin: measured, spread: 0.00123}
  matmul.fp32: {value: 51.8177634671 TFLOP/s, origin: measured, spread: 0.000561}
  matmul.tf32: {value: 397.395138657 TFLOP/s, origin: measured, spread: 0.0021}
  matmul.fp16: {value: 757.356235957 TFLOP/s, origin: measured, spread: 0.00463}
  matmul.bf16: {value: 790.333287906 TFLOP/s, origin: measured, spread: 0.00237}
  matmul.fp8: {value: 1.36528767979 PFLOP/s, origin: measured, spread: 0.00331}
  matmul.side: {value: 4096, origin: measured}
  matmul.call: {value: 11.9621102795 us, origin: measured, spread: 0.012}
  fft.fp32: {value: 10.4140637558 TFLOP/s, origin: measured, spread: 0.00137}
  fft.call: {value: 3.61105405641 us, origin: measured, spread: 0.0223}
  fft.plan: {value: 148.925865 ms, origin: measured}
  matmul.plan: {value: 326.508842 ms, origin: measured}
notes:
  runtime: "CUDA 13.0, driver for 13.0"
  date: "2027-01-02T08:12:16Z"
  probe: full
  buffers: 4 GiB
patterns:
  "1-D, 32-bit, fast path": 2378.98762931 GB/s
  "1-D, 32-bit, complete path": 2359.66465701 GB/s
  "1-D, 128-bit": 3027.55851051 GB/s
  "2-D, 32-bit, group 64x1": 850.93342741 GB/s
  "2-D, 32-bit, group 64x2": 1695.69591458 GB/s
  "2-D, 32-bit, group 64x4": 2362.07335594 GB/s
  "2-D, 32-bit, group 32x2": 851.019774906 GB/s
  "2-D, 32-bit, group 16x4": 851.116916682 GB/s
  "2-D, 32-bit, group 16x16": 2142.06860098 GB/s
  "2-D, 32-bit, group 8x8": 851.062874811 GB/s
  "2-D, 32-bit, group 256x1": 2379.2407201 GB/s
  "2-D, 32-bit, group 1x64": 352.32927467 GB/s
  "2-D, 128-bit, group 64x1": 3018.16336733 GB/s
  "2-D, 128-bit, group 64x2": 3023.60276598 GB/s
  "2-D, 128-bit, group 64x4": 3022.9218643 GB/s
  "2-D, 128-bit, group 32x2": 3021.15254898 GB/s
  "2-D, 128-bit, group 16x4": 3020.33677661 GB/s
  "2-D, 128-bit, group 16x16": 3020.74473435 GB/s
  "2-D, 128-bit, group 8x8": 2997.40333001 GB/s
  "2-D, 128-bit, group 256x1": 3023.60276598 GB/s
  "2-D, 128-bit, group 1x64": 1127.25486719 GB/s
  uncoalesced: 2367.823926 GB/s
  split: 2353.78843687 GB/s
  "local memory, with bank conflicts": 1051.42299866 GB/s
  "local memory, without bank conflicts": 33.5150520245 TB/s
curves:
  read:
    - [16 KiB, 32.7830859234 TB/s]
    - [32 KiB, 32.7146105677 TB/s]
    - [48 KiB, 32.7620888101 TB/s]
    - [64 KiB, 32.7860299299 TB/s]
    - [96 KiB, 32.8000841027 TB/s]
    - [128 KiB, 32.8031267866 TB/s]
    - [192 KiB, 32.7998187349 TB/s]
    - [256 KiB, 31.6487730348 TB/s]
    - [384 KiB, 31.1402964211 TB/s]
    - [512 KiB, 16.051984558 TB/s]
    - [768 KiB, 13.6327955082 TB/s]
    - [1 MiB, 12.2805566119 TB/s]
    - [1.5 MiB, 10.1964137199 TB/s]
    - [2 MiB, 9931.5705784 GB/s]
    - [3 MiB, 9222.78958339 GB/s]
    - [4 MiB, 8887.93954119 GB/s]
    - [6 MiB, 8795.56686495 GB/s]
    - [8 MiB, 8582.79588442 GB/s]
    - [12 MiB, 8435.98373359 GB/s]
    - [16 MiB, 8421.84821736 GB/s]
    - [24 MiB, 8312.55892928 GB/s]
    - [32 MiB, 8273.79632874 GB/s]
    - [48 MiB, 7030.62937687 GB/s]
    - [64 MiB, 5748.02939202 GB/s]
    - [96 MiB, 4507.94780257 GB/s]
    - [128 MiB, 3670.65222191 GB/s]
    - [192 MiB, 3702.6942173 GB/s]
    - [256 MiB, 3269.80269995 GB/s]
    - [512 MiB, 3224.32079549 GB/s]
    - [1 GiB, 3126.96627499 GB/s]
  latency:
    - [4 KiB, 19.9388857753 ns]
    - [8 KiB, 19.9830337554 ns]
    - [16 KiB, 20.0872432408 ns]
    - [32 KiB, 20.3251640854 ns]
    - [64 KiB, 20.9272376673 ns]
    - [128 KiB, 22.6636014575 ns]
    - [256 KiB, 93.4267882258 ns]
    - [512 KiB, 147.650000595 ns]
    - [1 MiB, 147.377400516 ns]
    - [2 MiB, 166.120007634 ns]
    - [4 MiB, 156.144282563 ns]
    - [8 MiB, 161.799993366 ns]
    - [16 MiB, 162.310004234 ns]
    - [32 MiB, 168.175008148 ns]
    - [64 MiB, 254.305005074 ns]
    - [128 MiB, 350.437499583 ns]
    - [256 MiB, 350.654332174 ns]
    - [512 MiB, 352.518749423 ns]
  in-flight:
    - [66 KiB, 165.570082568 GB/s]
    - [132 KiB, 334.677510025 GB/s]
    - [264 KiB, 658.033249175 GB/s]
    - [528 KiB, 1273.26802798 GB/s]
    - [1056 KiB, 2203.10764645 GB/s]
    - [2112 KiB, 2889.3024997 GB/s]
    - [4224 KiB, 3102.48701691 GB/s]
  stride:
    - [4 B, 2258.98727586 GB/s]
    - [8 B, 1844.76508126 GB/s]
    - [16 B, 1238.90235909 GB/s]
    - [32 B, 685.623877265 GB/s]
    - [64 B, 357.144413632 GB/s]
    - [128 B, 325.518352376 GB/s]
    - [256 B, 269.799560906 GB/s]
  upload.pinned:
    - [4 KiB, 519.928915858 MB/s]
    - [16 KiB, 1.66250634225 GB/s]
    - [64 KiB, 6.18614310043 GB/s]
    - [256 KiB, 17.3410068133 GB/s]
    - [1 MiB, 31.6131327462 GB/s]
    - [2 MiB, 37.6792554548 GB/s]
    - [4 MiB, 40.3007830893 GB/s]
    - [8 MiB, 41.4749946847 GB/s]
    - [16 MiB, 45.5641357807 GB/s]
    - [32 MiB, 46.0399953073 GB/s]
    - [64 MiB, 45.9088470603 GB/s]
    - [128 MiB, 45.6981731317 GB/s]
    - [256 MiB, 46.0150955518 GB/s]
  download.pinned:
    - [4 KiB, 559.028251769 MB/s]
    - [16 KiB, 2.20808625357 GB/s]
    - [64 KiB, 7.6409000824 GB/s]
    - [256 KiB, 21.5774137793 GB/s]
    - [1 MiB, 38.7801323977 GB/s]
    - [2 MiB, 44.6706285799 GB/s]
    - [4 MiB, 48.7052812494 GB/s]
    - [8 MiB, 50.6910475269 GB/s]
    - [16 MiB, 51.4360835871 GB/s]
    - [32 MiB, 50.8259173397 GB/s]
    - [64 MiB, 51.8962752908 GB/s]
    - [128 MiB, 51.3071279774 GB/s]
    - [256 MiB, 50.9273193913 GB/s]
  upload.pageable:
    - [4 KiB, 525.802310793 MB/s]
    - [16 KiB, 1.66141053552 GB/s]
    - [64 KiB, 3.67498457892 GB/s]
    - [256 KiB, 7.6231243458 GB/s]
    - [1 MiB, 9.48967614347 GB/s]
    - [2 MiB, 10.0400808126 GB/s]
    - [4 MiB, 9.58358524411 GB/s]
    - [8 MiB, 9.53270407803 GB/s]
    - [16 MiB, 6.40824792041 GB/s]
    - [32 MiB, 6.24829221163 GB/s]
    - [64 MiB, 6.00199282772 GB/s]
    - [128 MiB, 6.14232036555 GB/s]
    - [256 MiB, 6.49799203709 GB/s]
  download.pageable:
    - [4 KiB, 458.37063561 MB/s]
    - [16 KiB, 1.55107450535 GB/s]
    - [64 KiB, 3.38215410005 GB/s]
    - [256 KiB, 6.06155340245 GB/s]
    - [1 MiB, 7.25638044632 GB/s]
    - [2 MiB, 8.13180557982 GB/s]
    - [4 MiB, 8.897207998 GB/s]
    - [8 MiB, 9.82911376835 GB/s]
    - [16 MiB, 10.1379399527 GB/s]
    - [32 MiB, 10.4609104342 GB/s]
    - [64 MiB, 10.6385604806 GB/s]
    - [128 MiB, 10.6712246336 GB/s]
    - [256 MiB, 10.7410949168 GB/s]
