version: 1
name: GeForce RTX 3060
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3682
units: 28
clock: 1777 MHz
clock.base: 1320 MHz
watts: 170 W
memory: 12 GiB
memory.bus: 192
memory.rate: 15000 MT/s
l2.size: 3 MiB
