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
dram.atom: 256
l2.speedup: 8
l3.speedup: 3
cache.usable: 0.5
write.allocate: 1
issue.share: 0.94

launch.gap: 0.05 us
host.launch: 0.2 us
host.wait: 0.3 us
host.copy: 0.25 us
host.alloc: 5 us
host.free: 5 us

matmul.call: 0.5 us
matmul.plan: 1 ms
matmul.tile: 256
matmul.small-tile: 16
matmul.fp64-share: 0.9
matmul.fp32-share: 0.9
matmul.tf32-share: 0.9
matmul.fp16-share: 0.6
matmul.bf16-share: 0.6
matmul.fp8-share: 0.6
matmul.int32-share: 0.6
matmul.int8-share: 0.6
matmul.drain: 16
matmul.vector-feed: 16
matmul.vector-step: 100
matmul.vector-tail: 0.5
matmul.fp64-feed: 64
matmul.fp64-step: 100
matmul.fp64-tail: 0.5
matmul.tf32-feed: 48
matmul.tf32-step: 100
matmul.tf32-tail: 0.5
matmul.half-feed: 64
matmul.half-step: 100
matmul.half-tail: 0.5
matmul.ramp: 2000
fft.call: 0.2 us
fft.plan: 1 ms
fft.fp64-share: 0.25
fft.fp32-share: 0.25
fft.ramp: 20

model.error: 0.345
model.probed-error: 0.27
dram.core: 20 GB/s
