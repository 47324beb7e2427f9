version: 1
name: GeForce GTX 780 Ti
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c2512
units: 15
clock: 928 MHz
clock.base: 875 MHz
watts: 250 W
memory: 3 GiB
memory.bus: 384
memory.rate: 7012 MT/s
l2.size: 1536 KiB
lanes.fp64: 8
