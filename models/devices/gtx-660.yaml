version: 1
name: GeForce GTX 660
extends: kepler
source: TechPowerUp's GPU database, entry c895
units: 5
clock: 1032 MHz
clock.base: 980 MHz
watts: 140 W
memory: 2 GiB
memory.bus: 192
memory.rate: 6008 MT/s
l2.size: 384 KiB
