version: 1
name: AMD Radeon RX 7900 XTX
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c3941; units, memory size and caches from ROCm's GPU hardware specifications
units: 96
clock: 2498 MHz
clock.base: 1929 MHz
watts: 355 W
memory: 24 GiB
memory.bus: 384
memory.rate: 20000 MT/s
l2.size: 6 MiB
l3.size: 96 MiB
