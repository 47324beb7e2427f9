version: 1
name: NVIDIA Blackwell, compute capability 12.0 and 12.1
extends: ada
aliases: [sm_120, sm_120a, sm_121]
source: >-
  fp32 and fp64 rates from TechPowerUp's GPU database; blocks and shared memory from CUDA 13's cuda_occupancy.h; the
  rest unverified
link: pcie5x16
l2.width: 20
l2.cycles: 350
dram.latency: 300 ns
