version: 1
name: AMD Radeon RX 6950 XT
extends: rdna2
source: >-
  TechPowerUp's GPU database, entry c3875; units, memory size and caches from ROCm's GPU hardware specifications
units: 80
clock: 2310 MHz
clock.base: 1860 MHz
watts: 335 W
memory: 16 GiB
memory.bus: 256
memory.rate: 18000 MT/s
l2.size: 4 MiB
l3.size: 128 MiB
