version: 1
name: GeForce RTX 3090 Ti
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3829
units: 84
clock: 1860 MHz
clock.base: 1560 MHz
watts: 450 W
memory: 24 GiB
memory.bus: 384
memory.rate: 21000 MT/s
l2.size: 6 MiB
