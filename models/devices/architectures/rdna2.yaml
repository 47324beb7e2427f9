version: 1
name: AMD RDNA 2
extends: rdna
aliases: [gfx1030, gfx1031, gfx1032, gfx1033, gfx1034, gfx1035, gfx1036]
source: >-
  rates from TechPowerUp's GPU database; registers, local memory and L1 from ROCm's GPU hardware specifications; cache
  widths and latencies from RRZE-HPC/gpu-benches (RX 6900 XT); the rest unverified
lanes.int8: 256
unit.threads: 1024
l3.width: 9.5
l3.cycles: 423
