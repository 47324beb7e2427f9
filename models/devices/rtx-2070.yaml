version: 1
name: GeForce RTX 2070
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3252
units: 36
clock: 1620 MHz
clock.base: 1410 MHz
watts: 175 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
