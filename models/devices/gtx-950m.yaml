version: 1
name: GeForce GTX 950M (DDR3)
extends: maxwell
source: TechPowerUp's GPU database, entry c2642
units: 5
clock: 1124 MHz
clock.base: 993 MHz
watts: 75 W
memory: 4 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 2 MiB
