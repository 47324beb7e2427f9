version: 1
name: NVIDIA Kepler in Tegra, compute capability 3.2
extends: kepler
aliases: [sm_32]
source: >-
  lanes, threads, registers and shared memory from the tables in Wikipedia's article on CUDA; the rest unverified
link: integrated
block.registers: 32768
l2.width: 32
dram.latency: 450 ns
