version: 1
name: NVIDIA Pascal in Tegra, compute capability 6.2
extends: pascal
aliases: [sm_62]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
link: integrated
copy-engines: 1
lanes.fp16: 256
block.registers: 32768
shared.size: 64 KiB
l1.size: 24 KiB
l2.width: 32
dram.latency: 400 ns
