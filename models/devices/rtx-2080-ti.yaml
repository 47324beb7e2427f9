version: 1
name: GeForce RTX 2080 Ti
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3305
units: 68
clock: 1545 MHz
clock.base: 1350 MHz
watts: 250 W
memory: 11 GiB
memory.bus: 352
memory.rate: 14000 MT/s
l2.size: 5632 KiB
