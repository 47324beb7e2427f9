version: 1
name: AMD Radeon RX 7700 XT
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c3911; units, memory size and caches from ROCm's GPU hardware specifications
units: 54
clock: 2544 MHz
clock.base: 1435 MHz
watts: 245 W
memory: 12 GiB
memory.bus: 192
memory.rate: 18000 MT/s
l2.size: 4 MiB
l3.size: 48 MiB
