version: 1
name: AMD Radeon RX 6900 XT
extends: rdna2
source: >-
  TechPowerUp's GPU database, entry c3481; units, memory size and caches from ROCm's GPU hardware specifications
units: 80
clock: 2250 MHz
clock.base: 1825 MHz
watts: 300 W
memory: 16 GiB
memory.bus: 256
memory.rate: 16000 MT/s
l2.size: 4 MiB
l3.size: 128 MiB
