version: 1
name: AMD Radeon RX 6600
extends: rdna2
source: >-
  TechPowerUp's GPU database, entry c3696; units, memory size and caches from ROCm's GPU hardware specifications
link: pcie4x8
units: 28
clock: 2491 MHz
clock.base: 1626 MHz
watts: 132 W
memory: 8 GiB
memory.bus: 128
memory.rate: 14000 MT/s
l2.size: 2 MiB
l3.size: 32 MiB
