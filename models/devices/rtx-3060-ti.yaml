version: 1
name: GeForce RTX 3060 Ti
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3681
units: 38
clock: 1665 MHz
clock.base: 1410 MHz
watts: 200 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
