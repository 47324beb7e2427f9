version: 1
name: GeForce GTX 650 Ti
extends: kepler
source: TechPowerUp's GPU database, entry c1188
units: 4
clock: 928 MHz
watts: 110 W
memory: 1 GiB
memory.bus: 128
memory.rate: 5400 MT/s
l2.size: 256 KiB
