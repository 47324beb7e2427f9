version: 1
name: GeForce RTX 2060 SUPER
extends: turing-rtx
source: TechPowerUp's GPU database, entry c3441
units: 34
clock: 1650 MHz
clock.base: 1470 MHz
watts: 175 W
memory: 8 GiB
memory.bus: 256
memory.rate: 14000 MT/s
l2.size: 4 MiB
