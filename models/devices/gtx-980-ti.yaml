version: 1
name: GeForce GTX 980 Ti
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2724
units: 22
clock: 1076 MHz
clock.base: 1000 MHz
watts: 250 W
memory: 6 GiB
memory.bus: 384
memory.rate: 7012 MT/s
l2.size: 3 MiB
