version: 1
name: GeForce GTX 1080 Ti
extends: pascal
source: TechPowerUp's GPU database, entry c2877
units: 28
clock: 1582 MHz
clock.base: 1481 MHz
watts: 250 W
memory: 11 GiB
memory.bus: 352
memory.rate: 11008 MT/s
l2.size: 2816 KiB
