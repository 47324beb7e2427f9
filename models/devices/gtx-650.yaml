version: 1
name: GeForce GTX 650
extends: kepler
source: TechPowerUp's GPU database, entry c894
units: 2
clock: 1058 MHz
watts: 65 W
memory: 1 GiB
memory.bus: 128
memory.rate: 5000 MT/s
l2.size: 256 KiB
