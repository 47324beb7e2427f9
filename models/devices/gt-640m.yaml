version: 1
name: GeForce GT 640M
extends: kepler
source: TechPowerUp's GPU database, entry c347
units: 2
clock: 709 MHz
clock.base: 624 MHz
watts: 32 W
memory: 2 GiB
memory.bus: 128
memory.rate: 1800 MT/s
l2.size: 256 KiB
