version: 1
name: GeForce GTX 780
extends: kepler-gk110
source: TechPowerUp's GPU database, entry c1701
units: 12
clock: 902 MHz
clock.base: 863 MHz
watts: 250 W
memory: 3 GiB
memory.bus: 384
memory.rate: 6008 MT/s
l2.size: 1536 KiB
lanes.fp64: 8
