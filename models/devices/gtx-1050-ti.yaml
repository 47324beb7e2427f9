version: 1
name: GeForce GTX 1050 Ti
extends: pascal
source: TechPowerUp's GPU database, entry c2885
units: 6
clock: 1392 MHz
clock.base: 1291 MHz
watts: 75 W
memory: 4 GiB
memory.bus: 128
memory.rate: 7008 MT/s
l2.size: 1 MiB
