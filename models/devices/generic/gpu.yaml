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
cache.usable: 0.75
issue.share: 0.96
block.cycles: 550
link.share: 0.82
link.duplex-share: 0.78
power.fixed: 0.3

launch.gap: 2.2 us
launch.block: 1 ns
host.launch: 3.4 us
host.wait: 8 us
host.copy: 8 us
host.upload: 8 GB/s
host.download: 12 GB/s
host.cached: 11 GB/s
host.cache: 8 MiB
host.alloc: 250 us
host.free: 250 us
host.alloc-rate: 1 TB/s
host.free-rate: 1 TB/s
host.context: 250 ms

matmul.call: 7 us
matmul.plan: 80 ms
matmul.tile: 128
matmul.small-tile: 32
matmul.vector-share: 0.88
matmul.tensor-share: 0.88
matmul.feed: 32
matmul.step: 300
matmul.ramp: 2000
fft.call: 3.4 us
fft.plan: 60 ms
fft.share: 0.4
fft.ramp: 600

model.error: 0.3
model.probed-error: 0.12
