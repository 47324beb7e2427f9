version: 1
name: NVIDIA TITAN RTX
extends: turing
source: TechPowerUp's GPU database, entry c3311
units: 72
clock: 1770 MHz
clock.base: 1350 MHz
watts: 280 W
memory: 24 GiB
memory.bus: 384
memory.rate: 14000 MT/s
l2.size: 6 MiB
