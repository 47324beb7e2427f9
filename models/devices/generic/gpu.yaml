# What the engine assumes of a GPU where neither the device nor its architecture says. docs/model.md has the origins.
name: Generic GPU
type: gpu

clock: 1400 MHz
lanes.fp32: 128
warp: 32
unit.threads: 2048
unit.blocks: 32
block.threads: 1024
registers: 65536
shared.size: 96 KiB
sector: 32
unit.port: 64
shared.cycles: 30
l1.cycles: 35
l2.cycles: 220
l3.cycles: 300
fp32.cycles: 6
fp64.cycles: 12
dram.latency: 350 ns
copy-engines: 2
queues: 32
link.bandwidth: 15.75 GB/s

dram.read-share: 0.9
dram.write-share: 0.88
dram.copy-share: 0.82
dram.triad-share: 0.84
dram.atom: 64
l2.speedup: 2.5
l3.speedup: 2.5
cache.usable: 0.65
issue.share: 0.96
block.cycles: 450
link.share: 0.82
link.duplex-share: 0.78
power.fixed: 35 W

launch.gap: 1.7 us
launch.block: 1 ns
host.launch: 3.4 us
host.wait: 8 us
host.copy: 8 us
host.upload: 10 GB/s
host.download: 15 GB/s
host.small-upload: 14 GB/s
host.small-download: 12 GB/s
host.upload-knee: 8 MiB
host.download-knee: 8 MiB
host.alloc: 120 us
host.free: 120 us
host.alloc-rate: 1 TB/s
host.free-rate: 1 TB/s
host.context: 250 ms

matmul.call: 10 us
matmul.plan: 80 ms
matmul.tile: 256
matmul.small-tile: 32
matmul.fp64-share: 0.95
matmul.fp32-share: 0.9
matmul.tf32-share: 0.9
matmul.fp16-share: 0.92
matmul.bf16-share: 0.92
matmul.fp8-share: 0.8
matmul.int32-share: 0.8
matmul.int8-share: 0.75
matmul.drain: 32
matmul.vector-feed: 22
matmul.vector-step: 100
matmul.vector-tail: 0.6
matmul.fp64-feed: 59
matmul.fp64-step: 62
matmul.fp64-tail: 0.4
matmul.tf32-feed: 50
matmul.tf32-step: 400
matmul.tf32-tail: 0.6
matmul.half-feed: 64
matmul.half-step: 200
matmul.half-tail: 0.6
matmul.ramp: 3700
fft.call: 3.4 us
fft.plan: 60 ms
fft.fp64-share: 0.37
fft.fp32-share: 0.33
fft.ramp: 500

model.error: 0.345
model.probed-error: 0.168
power.knee: 1450 MHz
model.luck: 0.03
