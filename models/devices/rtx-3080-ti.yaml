version: 1
name: GeForce RTX 3080 Ti
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3735
units: 80
clock: 1665 MHz
clock.base: 1365 MHz
watts: 350 W
memory: 12 GiB
memory.bus: 384
memory.rate: 19000 MT/s
l2.size: 6 MiB
