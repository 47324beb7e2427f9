version: 1
name: NVIDIA Kepler, compute capability 3.5
extends: kepler
aliases: [sm_35]
source: fp32 and fp64 rates from TechPowerUp's GPU database; the rest unverified
queues: 32
lanes.fp64: 64
l2.width: 32
fp64.cycles: 10
l2.cycles: 200
dram.latency: 380 ns
