# What the engine assumes of a CPU where neither the device nor its architecture says. docs/model.md has the origins.
name: Generic CPU
type: cpu

clock: 3000 MHz
lanes.fp32: 16
warp: 8
unit.threads: 1
sector: 64
unit.port: 64
l1.cycles: 4
l2.cycles: 14
l3.cycles: 50
fp32.cycles: 4
fp64.cycles: 4
dram.latency: 90 ns
queues: 1

dram.read-share: 0.8
dram.write-share: 0.75
dram.copy-share: 0.75
dram.triad-share: 0.75
dram.atom: 64
l2.speedup: 8
l3.speedup: 3
cache.usable: 0.7
write.allocate: 1
issue.share: 0.96

launch.gap: 1 us
host.launch: 1 us
host.wait: 2 us
host.copy: 1 us
host.upload: 10 GB/s
host.download: 10 GB/s
host.cached: 25 GB/s
host.cache: 8 MiB
host.alloc: 5 us
host.free: 5 us
host.alloc-rate: 4 GB/s
host.free-rate: 40 GB/s

matmul.call: 1 us
matmul.plan: 1 ms
matmul.tile: 256
matmul.small-tile: 16
matmul.vector-share: 0.88
matmul.tensor-share: 0.6
matmul.feed: 8
matmul.step: 30
matmul.ramp: 2000
fft.call: 1 us
fft.plan: 1 ms
fft.share: 0.25
fft.ramp: 20

model.error: 0.33
model.probed-error: 0.16
