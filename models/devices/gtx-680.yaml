version: 1
name: GeForce GTX 680
extends: kepler
source: TechPowerUp's GPU database, entry c342
units: 8
clock: 1058 MHz
clock.base: 1006 MHz
watts: 195 W
memory: 2 GiB
memory.bus: 256
memory.rate: 6008 MT/s
l2.size: 512 KiB
