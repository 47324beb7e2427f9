version: 1
name: GeForce GTX 970
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2620; l2.size unverified
units: 13
clock: 1178 MHz
clock.base: 1050 MHz
watts: 148 W
memory: 4 GiB
memory.bus: 256
memory.rate: 7012 MT/s
l2.size: 1792 KiB
