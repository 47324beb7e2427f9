version: 1
name: GeForce RTX 4070 Ti
extends: ada-rtx
source: TechPowerUp's GPU database, entry c3950
units: 60
clock: 2610 MHz
clock.base: 2310 MHz
watts: 285 W
memory: 12 GiB
memory.bus: 192
memory.rate: 21000 MT/s
l2.size: 48 MiB
