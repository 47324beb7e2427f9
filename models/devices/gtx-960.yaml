version: 1
name: GeForce GTX 960
extends: maxwell-gm20x
source: TechPowerUp's GPU database, entry c2637
units: 8
clock: 1178 MHz
clock.base: 1127 MHz
watts: 120 W
memory: 2 GiB
memory.bus: 128
memory.rate: 7012 MT/s
l2.size: 1 MiB
