version: 1
name: GeForce RTX 2060
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3310
units: 30
clock: 1680 MHz
clock.base: 1365 MHz
watts: 160 W
memory: 6 GiB
memory.bus: 192
memory.rate: 14000 MT/s
l2.size: 3 MiB
