version: 1
name: GeForce GTX 660 Ti
extends: kepler
source: TechPowerUp's GPU database, entry c364
units: 7
clock: 980 MHz
clock.base: 915 MHz
watts: 150 W
memory: 2 GiB
memory.bus: 192
memory.rate: 6008 MT/s
l2.size: 384 KiB
