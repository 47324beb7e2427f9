version: 1
name: AMD Radeon RX 6600 XT
extends: rdna2
source: >-
  TechPowerUp's GPU database, entry c3774; units, memory size and caches from ROCm's GPU hardware specifications
link: pcie4x8
units: 32
clock: 2589 MHz
clock.base: 1968 MHz
watts: 160 W
memory: 8 GiB
memory.bus: 128
memory.rate: 16000 MT/s
l2.size: 2 MiB
l3.size: 32 MiB
