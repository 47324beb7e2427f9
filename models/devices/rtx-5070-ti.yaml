version: 1
name: GeForce RTX 5070 Ti
extends: blackwell-rtx
source: TechPowerUp's GPU database, entry c4243
units: 70
clock: 2452 MHz
clock.base: 2295 MHz
watts: 300 W
memory: 16 GiB
memory.bus: 256
memory.rate: 28000 MT/s
l2.size: 48 MiB
