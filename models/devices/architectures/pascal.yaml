version: 1
name: NVIDIA Pascal, compute capability 6.1
extends: maxwell-gm20x
aliases: [sm_61]
source: fp32 and fp64 rates from TechPowerUp's GPU database; the rest unverified
ecc.cost: 0.0625
lanes.fp16: 2
lanes.int8: 512
l1.size: 48 KiB
l2.cycles: 216
dram.latency: 270 ns
