version: 1
name: GeForce GTX 770
extends: kepler
source: TechPowerUp's GPU database, entry c1856
units: 8
clock: 1085 MHz
clock.base: 1046 MHz
watts: 230 W
memory: 2 GiB
memory.bus: 256
memory.rate: 7012 MT/s
l2.size: 512 KiB
