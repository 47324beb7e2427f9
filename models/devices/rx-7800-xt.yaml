version: 1
name: AMD Radeon RX 7800 XT
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c3839; units, memory size and caches from ROCm's GPU hardware specifications
units: 60
clock: 2430 MHz
clock.base: 1295 MHz
watts: 263 W
memory: 16 GiB
memory.bus: 256
memory.rate: 19500 MT/s
l2.size: 4 MiB
l3.size: 64 MiB
