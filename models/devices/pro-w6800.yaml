version: 1
name: AMD Radeon PRO W6800
extends: rdna2
aliases: [w6800]
source: >-
  TechPowerUp's GPU database, entry c3809; units, memory size and caches from ROCm's GPU hardware specifications
units: 60
clock: 2322 MHz
clock.base: 1575 MHz
watts: 250 W
memory: 32 GiB
memory.bus: 256
memory.rate: 16000 MT/s
l2.size: 4 MiB
l3.size: 128 MiB
