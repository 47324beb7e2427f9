version: 1
name: GeForce GTX 670
extends: kepler
source: TechPowerUp's GPU database, entry c362
units: 7
clock: 980 MHz
clock.base: 915 MHz
watts: 170 W
memory: 2 GiB
memory.bus: 256
memory.rate: 6008 MT/s
l2.size: 512 KiB
