version: 1
name: GeForce GTX 760
extends: kepler
source: TechPowerUp's GPU database, entry c1857
units: 6
clock: 1032 MHz
clock.base: 980 MHz
watts: 170 W
memory: 2 GiB
memory.bus: 256
memory.rate: 6008 MT/s
l2.size: 512 KiB
