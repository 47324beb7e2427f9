version: 1
name: GeForce RTX 2070 SUPER
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3440
units: 40
clock: 1770 MHz
clock.base: 1605 MHz
watts: 215 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
