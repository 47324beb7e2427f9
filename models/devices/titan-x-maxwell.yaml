version: 1
name: GeForce GTX TITAN X
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2632
units: 24
clock: 1089 MHz
clock.base: 1000 MHz
watts: 250 W
memory: 12 GiB
memory.bus: 384
memory.rate: 7012 MT/s
l2.size: 3 MiB
