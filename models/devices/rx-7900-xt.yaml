version: 1
name: AMD Radeon RX 7900 XT
extends: rdna3
source: >-
  TechPowerUp's GPU database, entry c3912; units, memory size and caches from ROCm's GPU hardware specifications
units: 84
clock: 2394 MHz
clock.base: 1387 MHz
watts: 300 W
memory: 20 GiB
memory.bus: 320
memory.rate: 20000 MT/s
l2.size: 6 MiB
l3.size: 80 MiB
