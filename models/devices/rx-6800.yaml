version: 1
name: AMD Radeon RX 6800
extends: rdna2
source: >-
  TechPowerUp's GPU database, entry c3713; units, memory size and caches from ROCm's GPU hardware specifications
units: 60
clock: 2105 MHz
clock.base: 1700 MHz
watts: 250 W
memory: 16 GiB
memory.bus: 256
memory.rate: 16000 MT/s
l2.size: 4 MiB
l3.size: 128 MiB
