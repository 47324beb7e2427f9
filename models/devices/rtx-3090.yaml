version: 1
name: GeForce RTX 3090
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3622
units: 82
clock: 1695 MHz
clock.base: 1395 MHz
watts: 350 W
memory: 24 GiB
memory.bus: 384
memory.rate: 19500 MT/s
l2.size: 6 MiB
