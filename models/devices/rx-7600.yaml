version: 1
name: AMD Radeon RX 7600
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c4153; units, memory size and caches from ROCm's GPU hardware specifications
link: pcie4x8
units: 32
clock: 2655 MHz
clock.base: 1720 MHz
watts: 165 W
memory: 8 GiB
memory.bus: 128
memory.rate: 18000 MT/s
l2.size: 2 MiB
l3.size: 32 MiB
registers: 65536
block.registers: 65536
