version: 1
name: NVIDIA Pascal, compute capability 6.1
extends: maxwell-gm20x
aliases: [sm_61]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
ecc.cost: 0.0625
lanes.fp16: 2
lanes.int8: 512
l1.size: 48 KiB
l2.cycles: 216
dram.latency: 270 ns
# Model constants; docs/model.md gives their origins.
matmul.fp32-share: 0.9
energy.vector: 7.5 pJ
dram.read-share: 0.9
dram.write-share: 0.88
dram.copy-share: 0.82
dram.triad-share: 0.84
matmul.small-tile: 32
