version: 1
name: GeForce RTX 3080
extends: ampere-rtx
source: TechPowerUp's GPU database, entry c3621
units: 68
clock: 1710 MHz
clock.base: 1440 MHz
watts: 320 W
memory: 10 GiB
memory.bus: 320
memory.rate: 19000 MT/s
l2.size: 5 MiB
