version: 1
name: AMD Radeon RX 6700 XT
extends: rdna2
source: >-
  TechPowerUp's GPU database, entry c3695; units, memory size and caches from ROCm's GPU hardware specifications
units: 40
clock: 2581 MHz
clock.base: 2321 MHz
watts: 230 W
memory: 12 GiB
memory.bus: 192
memory.rate: 16000 MT/s
l2.size: 3 MiB
l3.size: 96 MiB
