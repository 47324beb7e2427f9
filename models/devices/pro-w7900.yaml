version: 1
name: AMD Radeon PRO W7900
extends: rdna3
aliases: [w7900]
source: >-
  TechPowerUp's GPU database, entry c4147; units, memory size and caches from ROCm's GPU hardware specifications
units: 96
clock: 2495 MHz
clock.base: 1855 MHz
watts: 295 W
memory: 48 GiB
memory.bus: 384
memory.rate: 18000 MT/s
l2.size: 6 MiB
l3.size: 96 MiB
