version: 1
name: GeForce RTX 3070 Ti
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3675
units: 48
clock: 1770 MHz
clock.base: 1575 MHz
watts: 290 W
memory: 8 GiB
memory.bus: 256
memory.rate: 19000 MT/s
l2.size: 4 MiB
