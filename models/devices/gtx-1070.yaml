version: 1
name: GeForce GTX 1070
extends: pascal
source: TechPowerUp's GPU database, entry c2840
units: 15
clock: 1683 MHz
clock.base: 1506 MHz
watts: 150 W
memory: 8 GiB
memory.bus: 256
memory.rate: 8008 MT/s
l2.size: 2 MiB
