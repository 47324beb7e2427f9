version: 1
name: GeForce GTX 750 Ti
extends: maxwell
source: TechPowerUp's GPU database, entry c2548
units: 5
clock: 1085 MHz
clock.base: 1020 MHz
watts: 60 W
memory: 2 GiB
memory.bus: 128
memory.rate: 5400 MT/s
l2.size: 2 MiB
