version: 1
name: GeForce GTX 980
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2621
units: 16
clock: 1216 MHz
clock.base: 1127 MHz
watts: 165 W
memory: 4 GiB
memory.bus: 256
memory.rate: 7012 MT/s
l2.size: 2 MiB
