version: 1
name: AMD Radeon RX 7900 GRE
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c4166; units, memory size and caches from ROCm's GPU hardware specifications
units: 80
clock: 2245 MHz
clock.base: 1287 MHz
watts: 260 W
memory: 16 GiB
memory.bus: 256
memory.rate: 18000 MT/s
l2.size: 6 MiB
l3.size: 64 MiB
