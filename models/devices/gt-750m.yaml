version: 1
name: GeForce GT 750M (GDDR5)
extends: kepler
source: TechPowerUp's GPU database, entry c2224
units: 2
clock: 967 MHz
clock.base: 941 MHz
watts: 50 W
memory: 2 GiB
memory.bus: 128
memory.rate: 4012 MT/s
l2.size: 256 KiB
