version: 1
name: GeForce GTX 960M
extends: maxwell
source: TechPowerUp's GPU database, entry c2635; link unverified
units: 5
clock: 1176 MHz
clock.base: 1097 MHz
watts: 75 W
memory: 4 GiB
memory.bus: 128
memory.rate: 5012 MT/s
l2.size: 2 MiB
