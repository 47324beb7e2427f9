version: 1
name: GeForce GTX 1070 Ti
extends: pascal
source: TechPowerUp's GPU database, entry c3010
units: 19
clock: 1683 MHz
clock.base: 1607 MHz
watts: 180 W
memory: 8 GiB
memory.bus: 256
memory.rate: 8008 MT/s
l2.size: 2 MiB
